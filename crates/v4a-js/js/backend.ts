/** The calls of the addon, and of the WebAssembly module. `src/addon.rs` and `src/wasm.rs` have them. */
export interface Backend {
  call(request: string, data: Uint8Array): Uint8Array;
  /** Only the addon has it, and a disk. */
  callOffLoop?(request: string, data: Uint8Array): Promise<Uint8Array>;
  /** Only the addon has it. It tells the garbage collector of memory held in Rust. */
  weigh?(bytes: number): void;
  splices(text: Uint8Array, isAscii: boolean, diff: string, profile: string): string;
}

export interface Loaded {
  backend: Backend;
  /** Why it is not the addon. */
  whyNoDisk?: string;
}
