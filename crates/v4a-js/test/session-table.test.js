import assert from "node:assert/strict";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";

import * as addon from "v4a";
import * as wasm from "v4a/wasm";

import { REPOSITORY, readFiles, run, scratch, writeFiles } from "./support.js";

const table = JSON.parse(await readFile(join(REPOSITORY, "crates/v4a/tests/session/table.json")));

function hostOver(root) {
  return {
    read: (path) => readFile(join(root, path)),
    remove: (path) => rm(join(root, path)),
    async write(path, data) {
      await mkdir(dirname(join(root, path)), { recursive: true });
      await writeFile(join(root, path), data);
    },
  };
}

const SUBJECTS = {
  Session: (root, options) => new addon.Session(root, options),
  "AsyncSession on the addon": (root, options) => new addon.AsyncSession(hostOver(root), options),
  "AsyncSession on WebAssembly, 8 at once": (root, options) =>
    new wasm.AsyncSession(hostOver(root), { ...options, concurrency: 8 }),
};

function reviewed(plan, { only, amend = {}, note, reject }) {
  if (reject) return new (plan instanceof addon.Plan ? addon : wasm).Rejection(reject);
  if (only) plan = plan.only(only);
  for (const [path, text] of Object.entries(amend)) plan = plan.amend(path, text);
  return note ? plan.withNote(note) : plan;
}

async function follow(t, { files, steps, deny, guard_reads }, open) {
  const root = scratch(t, files);
  const session = open(root, { deny, guardReads: guard_reads });
  const absolute = (paths) => paths.map((path) => resolve(root, path));
  let [plan, checkpoint, expected] = [undefined, undefined, files];
  const actions = {
    edit: (step) => writeFiles(root, step.write),
    apply: (step) => session.apply(step.patch, { workdir: step.workdir }),
    commit: (step) => session.commit(reviewed(plan, step)),
    undo: (step) => session.undo({ to: step.to && checkpoint, merge: step.merge }),
    mark_read: (step) => session.markRead(step.path, { lines: step.lines }),
    view: async (step) => ({ message: await session.view(step.path, { lines: step.lines }) }),
    checkpoint: async () => void (checkpoint = await session.checkpoint()),
    async plan(step) {
      plan = await session.plan(step.patch, { workdir: step.workdir });
      if (step.paths) assert.deepEqual(absolute(plan.paths), absolute(step.paths));
    },
    async call({ input, call = { type: "tool_use", id: "c", input }, reply, error }) {
      const given = await session.handle(call);
      assert.deepEqual(given, reply ?? { ...given, is_error: Boolean(error) });
      // A reply tells that the call failed, but not the code.
      return { code: error, message: given.content };
    },
    async diff(step) {
      if (step.since) return { message: await session.diff({ since: checkpoint }) };
      const cwd = scratch(t, files);
      const args = ["-c", "core.autocrlf=false", "apply", "--allow-empty"];
      run("git", args, { cwd, input: await session.diff() });
      assert.deepEqual(readFiles(cwd), expected);
    },
  };
  for (const step of steps) {
    expected = step.files ?? expected;
    const act = async () => actions[step.do](step);
    const refusal = (error) => (error.name === "PatchError" ? error : Promise.reject(error));
    const { code, message = "" } = (await act().catch(refusal)) ?? {};
    assert.equal(code, step.error, message);
    for (const text of step.says ?? []) assert.ok(message.includes(text), message);
    for (const text of step.never ?? []) assert.ok(!message.includes(text), message);
    assert.deepEqual(readFiles(root), expected);
  }
}

for (const [subject, open] of Object.entries(SUBJECTS)) {
  for (const each of table.cases) test(`${subject}: ${each.name}`, (t) => follow(t, each, open));
}
