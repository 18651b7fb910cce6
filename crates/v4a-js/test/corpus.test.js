import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as addon from "v4a";
import { corpus } from "v4a/conformance";
import * as wasm from "v4a/wasm";

import { SOURCE, run, scratch, tool } from "./support.js";

function outcomeOf({ applyInMemory, PatchError }, { patch, profile }, files) {
  try {
    return ["applied", applyInMemory(patch, files, { profile }).contents];
  } catch (error) {
    if (!(error instanceof PatchError)) throw error;
    return ["refused", error.contents];
  }
}

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

for (const [name, build] of Object.entries({ addon, wasm })) {
  test(`${name}: the corpus passes in memory`, (t) => {
    assert.ok(corpus.cases.length > 500 && corpus.byte_cases.length > 10);
    for (const each of corpus.cases) {
      const wanted = [each.outcome, each.expected];
      assert.deepEqual(outcomeOf(build, each, each.files), wanted, `${each.name}, ${each.profile}`);
    }
    for (const each of corpus.byte_cases) {
      const files = mapValues(each.files, (hex) => Buffer.from(hex, "hex"));
      const [outcome, after] = outcomeOf(build, each, files);
      const got = [outcome, mapValues(after, (content) => Buffer.from(content).toString("hex"))];
      assert.deepEqual(got, [each.outcome, each.expected], `${each.name}, ${each.profile}`);
    }
    t.diagnostic(`${corpus.cases.length + corpus.byte_cases.length} cases`);
  });

  test(`${name}: the corpus passes through applyDiff`, (t) => {
    assert.ok(corpus.diff_cases.length > 300);
    for (const { name, profile, text, diff, expected } of corpus.diff_cases) {
      const apply = () => build.applyDiff(text, diff, "default", { profile });
      if (expected === null) assert.throws(apply, build.PatchError, `${name}, ${profile}`);
      else assert.equal(apply(), expected, `${name}, ${profile}`);
    }
    t.diagnostic(`${corpus.diff_cases.length} cases`);
  });

  test(`${name}: commands are detected as the corpus says`, () => {
    for (const { name, argv, verdict } of corpus.invocations) {
      const detect = () => build.detect(argv, { profile: "codex" });
      if (verdict.kind === "error") assert.throws(detect, build.PatchError, name);
      else assert.equal(detect()?.patch.trimEnd(), verdict.patch?.trimEnd(), name);
    }
  });
}

for (const profile of ["safe", "codex"]) {
  test(`the ${profile} corpus passes on disk, through the addon's Session`, (t) => {
    const report = join(scratch(t), "report.json");
    const options = [
      "--profile",
      profile,
      "--stdin",
      "--quiet",
      "--timeout",
      "60",
      "--json",
      report,
    ];
    const command = [process.execPath, join(SOURCE, "test/programs/apply.cjs")];
    // Reading certificates would triple the time of each of these hundreds of starts.
    const env = { NODE_EXTRA_CA_CERTS: undefined };
    run(tool("v4a-conformance"), ["run", ...options, "--", ...command], { env });
    const { counts } = JSON.parse(readFileSync(report, "utf8"));
    assert.ok(counts.passed > 250);
    t.diagnostic(JSON.stringify(counts));
  });
}
