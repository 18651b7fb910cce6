/** Loads the addon, or else the WebAssembly module. */

import type { Backend, Loaded } from "../backend.js";
import { load as loadWasm } from "./web.js";
import { fromPlatformPackage } from "./platform.js";

export function load(): Loaded {
  try {
    const addon = fromPlatformPackage("v4a.node", require) as { Backend: new () => Backend };
    return { backend: new addon.Backend() };
  } catch (error) {
    return { ...loadWasm(), whyNoDisk: (error as Error).message };
  }
}
