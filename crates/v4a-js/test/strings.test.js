import assert from "node:assert/strict";
import { test } from "node:test";

import { applyDiff as theirApplyDiff } from "@openai/agents-core";
import * as addon from "v4a";
import * as wasm from "v4a/wasm";

import { MemoryHost, patch } from "./support.js";

const LONE = "\ud83d";

for (const [name, v4a] of Object.entries({ addon, wasm })) {
  test(`${name}: a lone surrogate is refused wherever it comes in`, async () => {
    const refusal = { name: "PatchError", message: /surrogate/ };
    const [add, update] = [patch(`*** Add File: f\n+${LONE}`), patch("*** Update File: f\n-a\n+b")];
    const host = new MemoryHost({ f: `${LONE}\na\n` });
    const stream = new v4a.Stream();
    stream.push(add);
    for (const attempt of [
      () => v4a.applyDiff(`${LONE}\na\n`, "-a\n+b"),
      () => v4a.applyDiff("a\n", `-a\n+${LONE}`),
      () => v4a.applyDiff("", `+${LONE}`, "create"),
      () => v4a.applyInMemory(add, {}),
      () => v4a.applyInMemory(update, host.files),
      () => v4a.applyInMemory(update, { f: "a\n", [LONE]: "" }),
      () => v4a.diff({}, { f: LONE }),
      () => v4a.parse(add),
      () => v4a.detect(["apply_patch", add]),
      () => stream.finish(),
      () => new v4a.AsyncSession(host).apply(add),
      () => new v4a.AsyncSession(host).apply(update),
    ]) {
      await assert.rejects(async () => attempt(), refusal, String(attempt));
    }
    assert.deepEqual(host.files, { f: `${LONE}\na\n` });
  });

  test(`${name}: a stream may be cut anywhere, inside a surrogate pair too`, () => {
    const text = patch("*** Add File: 😀\n+😀\n*** Update File: a\n*** Move to: b\n-1\n+2");
    const stream = new v4a.Stream();
    const early = text.split("").flatMap((unit) => stream.push(unit));
    assert.equal(early[0].path, "😀");
    assert.deepEqual(stream.progress.at(-1), { path: "a", added: 1, removed: 1 });
    assert.deepEqual(stream.finish(), v4a.parse(text));
    assert.equal(v4a.parse(text).operations[1].moveTo, "b");
  });

  test(`${name}: applyDiff keeps all the text around its changes`, () => {
    for (const filler of ["x", "é", "→", "😀", "\0", "😀".repeat(200_000)]) {
      const text = (first, second) =>
        `\ufeff${filler}\r\n${first}\r\n${filler}\n${second}\n${filler}`;
      assert.ok(v4a.applyDiff(text("a", "b"), "@@\n-a\n+😀\n@@\n-b\n+é") === text("😀", "é"));
    }
  });

  test(`${name}: applyDiff takes the arguments of the Agents SDK's`, () => {
    for (const args of [
      ["", "+a\n+b", "create"],
      ["ignored", "+a\n+\n", "create"],
      ["a\nb\n", "@@\n a\n-b\n+c\n"],
      ["a\nb", "@@ a\n-b\n+c", "default"],
    ]) {
      assert.equal(v4a.applyDiff(...args), theirApplyDiff(...args));
    }
  });

  test(`${name}: diff and applyInMemory undo each other, whatever the names`, () => {
    const before = { ["__proto__"]: "1\n", constructor: "2\n", snake_case: "3\n" };
    const after = new Map([
      ["__proto__", "one\n"],
      ["snake_case", "3\n"],
      ["d/new", "4\n"],
    ]);
    const { contents } = v4a.applyInMemory(v4a.diff(before, after), before);
    assert.deepEqual(new Map(Object.entries(contents)), after);
    assert.throws(
      () => v4a.diff({ f: Uint8Array.of(255) }, { f: Uint8Array.of(254) }),
      v4a.DiffError,
    );
  });

  test(`${name}: a refusal has its code and problems, and misuse is a TypeError`, () => {
    assert.throws(
      () => v4a.applyInMemory(patch("*** Update File: f\n-x\n+y"), { f: "x\nx\n" }),
      (error) =>
        error instanceof Error && error.code === "ambiguous" && error.problems[0].path === "f",
    );
    assert.throws(() => v4a.applyDiff("a\n", "-a", "default", { profile: "fast" }), TypeError);
    assert.throws(() => v4a.applyDiff("a\n", "-a", "update"), TypeError);
    assert.throws(() => v4a.parse(undefined), TypeError);
    assert.throws(() => v4a.applyInMemory(patch(""), { f: 1 }), TypeError);
    assert.throws(() => new v4a.AsyncSession({}), TypeError);
  });

  test(`${name}: large input needs no thread and no clock`, () => {
    const lines = Array.from({ length: 600_000 }, (_, n) => `line ${n} of the file\n`);
    const [before, after] = [lines, lines.map((line, n) => (n % 2000 ? line : `new ${line}`))].map(
      (it) => ({ f: it.join("") }),
    );
    assert.ok(
      v4a.applyInMemory(v4a.diff(before, after), before, { diff: true }).contents.f === after.f,
    );
    const many = Object.fromEntries(lines.slice(0, 500).map((line, n) => [`d/${n}`, line]));
    assert.deepEqual(v4a.applyInMemory(v4a.diff({}, many), {}).contents, many);
  });

  test(`${name}: every tool definition is of apply_patch`, () => {
    const tools = [
      v4a.freeformTool(),
      v4a.patchTool("responses"),
      v4a.patchTool("chat").function,
      v4a.patchTool("anthropic"),
    ];
    assert.deepEqual(new Set(tools.map((each) => each.name)), new Set(["apply_patch"]));
    assert.deepEqual(v4a.patchTool("anthropic").input_schema.required, ["input"]);
    assert.match(v4a.instructions(), /\*\*\* Begin Patch/);
  });
}
