/** Cloudflare's runtime compiles WebAssembly only from an import. */

import { Backend, initSync } from "#wasm-glue";
import module from "#wasm-module";

import type { Loaded } from "../backend.js";

export function load(): Loaded {
  initSync({ module });
  return { backend: new Backend(), whyNoDisk: "this is the WebAssembly build" };
}
