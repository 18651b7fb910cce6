// `scripts/build.ts` says what each of these is.

declare module "#wasm-base64" {
  const base64: string;
  export default base64;
}

declare module "#wasm-module" {
  const module: WebAssembly.Module;
  export default module;
}

declare module "#wasm-glue" {
  export function initSync(options: { module: BufferSource | WebAssembly.Module }): void;
  export const Backend: new () => import("../backend.js").Backend;
}

declare module "#corpus" {
  const corpus: unknown;
  export default corpus;
}
