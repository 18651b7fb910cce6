/** Loads the WebAssembly module from this script itself, so that no bundler need know of it. */

import base64 from "#wasm-base64";
import { Backend, initSync } from "#wasm-glue";

import type { Loaded } from "../backend.js";

export function load(): Loaded {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  initSync({ module: bytes });
  return { backend: new Backend(), whyNoDisk: "this is the WebAssembly build" };
}
