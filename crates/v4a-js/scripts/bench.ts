/** Times `applyDiff` through the addon and through WebAssembly, beside the Agents SDK's. */

import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

import { applyDiff as theirs } from "@openai/agents-core";

import type * as Package from "../js/index.js";

type Apply = (input: string, diff: string) => string;

const ROUNDS = 15;
const ROUND_MILLISECONDS = 60;
// The installed package, and not its source.
const installed = (name: string): typeof Package =>
  createRequire(import.meta.url)(`../node_modules/v4a/dist/${name}`) as typeof Package;
const addon = installed("index.js");
const ENTRANTS: Record<string, Apply> = {
  "@openai/agents-core": theirs,
  addon: addon.applyDiff,
  WebAssembly: installed("wasm.js").applyDiff,
};

function workload(lines: number, word: string): { before: string; after: string; hunks: string } {
  const old = Array.from(
    { length: lines },
    (_, n) => `    result_${n} = compute(value_${n % 17}, limit=${n * 7})\n`,
  );
  old[0] = `# ${word}\n`;
  const isChanged = (n: number): boolean => n === lines / 4 || n === (lines * 3) / 4;
  const before = old.join("");
  const after = old
    .map((line, n) => (isChanged(n) ? line.replace("compute", "solve") : line))
    .join("");
  const patch = addon.diff({ file: before }, { file: after });
  return { before, after, hunks: patch.slice(patch.indexOf("@@"), patch.indexOf("*** End Patch")) };
}

function microseconds(task: () => string): number {
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < ROUND_MILLISECONDS; calls++) {
    // Reading a character makes the engine join a string that it holds in pieces.
    if (task().charCodeAt(0) === 0) throw new Error("a result is wrong");
  }
  return ((performance.now() - start) * 1000) / calls;
}

function compare(lines: number, word: string): void {
  const { before, after, hunks } = workload(lines, word);
  const entrants = Object.entries(ENTRANTS).map(([name, apply]) => ({
    name,
    apply,
    times: [] as number[],
  }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { name, apply, times } of entrants) {
      if (apply(before, hunks) !== after) throw new Error(`${name} is wrong`);
      times.push(microseconds(() => apply(before, hunks)));
    }
  }
  const medians = entrants.map(({ times }) => times.sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN);
  const cells = medians.map(
    (time) => `${time.toFixed(1)} µs, ${((medians[0] ?? NaN) / time).toFixed(1)}×`,
  );
  console.log(`| ${lines} lines, ${word} | ${cells.join(" | ")} |`);
}

// This throws if the addon did not load.
new addon.Session();
console.log(`| File | ${Object.keys(ENTRANTS).join(" | ")} |\n|---|--:|--:|--:|`);
for (const lines of [400, 100_000])
  for (const word of ["ASCII", "not ASCII: →"]) compare(lines, word);

/** A harness keeps no plan, and disposes of none. A process of its own has its own peak. */
const APPROVED_PATCHES = `
  const { mkdtempSync, rmSync, writeFileSync } = require("node:fs");
  const { Session } = require("v4a");
  const root = mkdtempSync(require("node:os").tmpdir() + "/v4a-");
  writeFileSync(root + "/f", "count = 0\\n" + "some other line of the file\\n".repeat(37_500));
  const session = new Session(root, { approve: () => true });
  (async () => {
    for (let n = 0; n < 1000; n++) {
      const hunk = "-count = " + n + "\\n+count = " + (n + 1);
      await session.apply("*** Begin Patch\\n*** Update File: f\\n" + hunk + "\\n*** End Patch");
    }
    rmSync(root, { recursive: true });
    console.log(Math.round(process.resourceUsage().maxRSS / 1024));
  })();
`;
const megabytes = execFileSync(
  process.execPath,
  ["--input-type=commonjs", "-e", APPROVED_PATCHES],
  { encoding: "utf8" },
);
console.log(`\n1,000 approved patches to a file of 1 MB: ${megabytes.trim()} MB at the peak`);
