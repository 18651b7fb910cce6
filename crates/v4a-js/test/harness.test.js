import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Session, Stream, create, parse, replace, write } from "v4a";

import { patch, readFiles, scratch } from "./support.js";

test("a session views, inserts and creates", async (t) => {
  const root = scratch(t, { f: "one\nthree\n" });
  const session = new Session(root, { showLines: true });
  assert.match((await session.insert("f", 1, "two")).message, /2\ttwo/);
  assert.equal(await session.view("f", { lines: [2, 2] }), "     2\ttwo\n");
  await assert.rejects(session.apply(create("f", "")), { code: "file_exists" });
  await session.apply(create("g", "new\n"));
  assert.deepEqual(readFiles(root), { f: "one\ntwo\nthree\n", g: "new\n" });
});

test("a plan gives each file's texts and changed lines", async (t) => {
  const session = new Session(scratch(t, { f: "\ufeffa\r\nb\r\n" }));
  const [{ before, after, lines }] = (await session.plan(replace("f", "b", "c"))).fileChanges();
  assert.deepEqual([before, after], ["a\r\nb\r\n", "a\r\nc\r\n"]);
  assert.deepEqual(lines, [{ oldStart: 2, removed: ["b"], newStart: 2, added: ["c"] }]);
});

test("parallel edits of one file each get their own approver and ID", async (t) => {
  const root = scratch(t, { f: "a\nb\n" });
  const session = new Session(root);
  const asked = [];
  const approve = async (plan) => (await sleep(10), asked.push(plan.callId) > 0);
  await Promise.all([
    session.apply(replace("f", "a", "A"), { approve, callId: "1" }),
    session.apply(replace("f", "b", "B"), { approve, callId: "2" }),
  ]);
  assert.deepEqual([asked, readFiles(root)], [["1", "2"], { f: "A\nB\n" }]);
});

test("a checkpoint waits for a call that waits for approval", async (t) => {
  const session = new Session(scratch(t), { approve: () => sleep(20, true) });
  const [, turn] = await Promise.all([session.apply(write("f", "a\n")), session.checkpoint()]);
  assert.equal(await session.diff({ since: turn }), "");
});

test("further roots and encodings by pattern", async (t) => {
  const [root, beside] = [scratch(t), scratch(t)];
  writeFileSync(join(root, "a.bat"), "caf\xe9\n", "latin1");
  const session = new Session(root, { roots: [beside], encoding: { "*.bat": "latin1" } });
  await session.apply(replace("a.bat", "café", "thé"));
  await session.apply(write(join(beside, "note"), "é"));
  assert.equal(readFileSync(join(root, "a.bat"), "latin1"), "thé\n");
  assert.deepEqual(readFiles(beside), { note: "é" });
});

test("a stream's patch stays what it was when it was asked for", () => {
  const stream = new Stream();
  stream.push("*** Begin Patch\n*** Add File: f\n+a\n");
  const early = stream.patch;
  stream.push("+b\n");
  assert.deepEqual(early.operations, parse(patch("*** Add File: f\n+a")).operations);
});
