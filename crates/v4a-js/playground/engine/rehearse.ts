/** Has Rust apply a case's edit. `src/rehearsal.rs` is the other side. */

import type { Outcome, Profile } from "../../js/index.js";
import { camelCased } from "../../js/keys.js";
import { call } from "../../js/native.js";
import type { Case } from "../state/case.js";
import { ROOT, fromRoot, placed } from "../state/paths.js";
import type { Ran } from "./result.js";

export function rehearse({ files, edit }: Case, profile: Profile): Ran {
  const before = placed(files);
  const request = { rehearse: [ROOT, [...before], profile, edit] };
  const [outcome, leaves] = call<[unknown, Record<string, string | null>]>(request).value;
  const after = new Map<string, string>();
  const emptyDirectories: string[] = [];
  for (const [path, text] of Object.entries(leaves)) {
    if (text !== null) after.set(fromRoot(path), text);
    else if (path !== ROOT) emptyDirectories.push(fromRoot(path));
  }
  const changes = [...new Set([...after.keys(), ...before.keys()])]
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }))
    .filter((change) => change.before !== change.after);
  return { outcome: camelCased<Outcome>(outcome), changes, emptyDirectories };
}
