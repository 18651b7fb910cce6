/** `build.ts BUILT DIST` writes the package's code and types into DIST. */

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

import manifest from "../published/package.json" with { type: "json" };
import { bundle } from "./bundle.js";

const [built = "", dist = ""] = process.argv.slice(2).map((path) => resolve(path));
const ENTRIES = {
  index: "index",
  conformance: "conformance",
  "ai-sdk": "frameworks/ai-sdk",
  langchain: "frameworks/langchain",
  "openai-agents": "frameworks/openai-agents",
};

const FRAMEWORK_IMPORTS = {
  "../index.js": "v4a",
  "@langchain/core/messages": "@langchain/core/messages",
};

function write(name: string, text: string): void {
  writeFileSync(join(dist, name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}

async function emit(
  source: string,
  name: string,
  links: Record<string, string> = {},
): Promise<void> {
  const format = name.endsWith(".mjs") ? "esm" : "cjs";
  const platform = format === "cjs" ? "node" : "neutral";
  // Whitespace goes because the comments in it would name this machine's paths.
  const options = { format, platform, minifyWhitespace: true, lineLimit: 200 } as const;
  await bundle(
    built,
    { entryPoints: [`js/${source}.ts`], outfile: join(dist, name), ...options },
    links,
  );
}

function emitTypes(): void {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "--project", "js", "--outDir", join(dist, "types")], {
    stdio: "inherit",
  });
  for (const [name, source] of Object.entries(ENTRIES)) {
    for (const suffix of [".d.ts", ".d.mts"])
      write(name + suffix, `export * from "./types/${source}.js";\n`);
  }
}

async function emitLibrary(): Promise<void> {
  copyFileSync(join(built, "v4a_bg.wasm"), join(dist, "v4a.wasm"));
  write(
    "wasm-base64.js",
    `module.exports = "${readFileSync(join(dist, "v4a.wasm"), "base64")}";\n`,
  );
  const shared = { "#wasm-base64": "./wasm-base64.js" };
  await emit("index", "index.js", { ...shared, "#load": resolve("js/load/node.ts") });
  // Both kinds of module must share their classes, or `instanceof PatchError` could fail.
  write("index.mjs", `export { ${exportsOf("index.js")} } from "./index.js";\n`);
  await emit("index", "wasm.js", shared);
  await emit("index", "wasm.mjs");
  await emit("index", "workerd.mjs", {
    "#load": resolve("js/load/workerd.ts"),
    "#wasm-module": "./v4a.wasm",
  });
}

function exportsOf(name: string): string {
  return Object.keys(createRequire(import.meta.url)(join(dist, name)) as object).join(", ");
}

async function emitTheRest(): Promise<void> {
  for (const [name, source] of Object.entries(ENTRIES).filter(([, it]) =>
    it.startsWith("frameworks"),
  )) {
    for (const suffix of [".js", ".mjs"]) await emit(source, name + suffix, FRAMEWORK_IMPORTS);
  }
  await emit("conformance", "conformance.js");
  write("conformance.mjs", `export { corpus } from "./conformance.js";\n`);
  await emit("program", "program.js");
  for (const name of Object.keys(manifest.bin)) {
    const program = name === "applypatch" ? "apply_patch" : name;
    write(`bin/${name}.js`, `#!/usr/bin/env node\nrequire("../program.js").run("${program}");\n`);
  }
}

mkdirSync(join(dist, "bin"), { recursive: true });
emitTypes();
await emitLibrary();
await emitTheRest();
