import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { REPOSITORY, project, run, tool } from "./support.js";

/** `cargo xtask released` names the checkout of a release, to run the examples of its manual. */
const MANUAL = process.env.V4A_MANUAL ?? REPOSITORY;
const PAGES = [
  "README.md",
  "crates/v4a-js/published/README.md",
  ...readdirSync(join(MANUAL, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const EXAMPLES = PAGES.flatMap((page) => {
  const blocks = [...readFileSync(join(MANUAL, page), "utf8").matchAll(/^```ts\n(.*?)^```/gms)];
  return blocks.map(([, code], index) => [`${page}, example ${index + 1}`, code]);
});
assert.ok(EXAMPLES.length > 3);
const STRICT = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext"];

test("the manual's examples pass tsc --strict, against the frameworks' own types", (t) => {
  const files = Object.fromEntries(EXAMPLES.map(([, code], index) => [`${index}.mts`, code]));
  run(tool("tsc"), [...STRICT, "--skipLibCheck", "--types", "node", ...Object.keys(files)], {
    cwd: project(t, files),
  });
});

test("the package's types are strict, and need no others", (t) => {
  const code = `
    import * as v4a from "v4a";
    import "v4a/wasm"; import "v4a/ai-sdk"; import "v4a/langchain"; import "v4a/openai-agents"; import "v4a/conformance";
    export const text: string | undefined = v4a.applyInMemory("", { f: "" }).contents.f;
    export const moves = v4a.parse("").operations.map((it) => it.op === "update" && it.moveTo);
    // @ts-expect-error: there is no such profile
    v4a.parse("", { profile: "fast" });`;
  const files = { "a.mts": code, "b.cts": code };
  run(tool("tsc"), [...STRICT, ...Object.keys(files)], { cwd: project(t, files) });
});

for (const [name, code] of EXAMPLES) {
  test(`${name} runs`, (t) => {
    const command = code.includes("vitest")
      ? ["vitest", "run", "--no-cache"]
      : ["tsx", "example.test.mts"];
    run(tool(command[0]), command.slice(1), { cwd: project(t, { "example.test.mts": code }) });
  });
}
