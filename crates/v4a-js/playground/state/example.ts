/** What a newcomer sees first. */

import { patchCase } from "./case.js";

const FILE = `def connect(host):
    port = 80
    return dial(host, port)
`;

const PATCH = `*** Begin Patch
*** Update File: net.py
@@
-port = 80
+port = 443
 return dial(host, port)
*** End Patch
`;

export const EXAMPLE = {
  case: patchCase([{ path: "net.py", text: FILE }], PATCH),
  description: "This patch has lost its indentation. Watch where each profile puts the new line.",
};
