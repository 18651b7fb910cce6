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
  Session: (root) => new addon.Session(root),
  "AsyncSession on the addon": (root) => new addon.AsyncSession(hostOver(root)),
  "AsyncSession on WebAssembly": (root) => new wasm.AsyncSession(hostOver(root)),
};

async function follow(t, { files, steps }, open) {
  const root = scratch(t, files);
  const session = open(root);
  const absolute = (paths) => paths.map((path) => resolve(root, path));
  let [plan, expected] = [undefined, files];
  const actions = {
    edit: (step) => writeFiles(root, step.write),
    apply: (step) => session.apply(step.patch, { workdir: step.workdir }),
    commit: (step) => session.commit(step.only ? plan.only(step.only) : plan),
    undo: () => session.undo(),
    async plan(step) {
      plan = await session.plan(step.patch, { workdir: step.workdir });
      if (step.paths) assert.deepEqual(absolute(plan.paths), absolute(step.paths));
    },
    async diff() {
      const cwd = scratch(t, files);
      const args = ["-c", "core.autocrlf=false", "apply", "--allow-empty"];
      run("git", args, { cwd, input: await session.diff() });
      assert.deepEqual(readFiles(cwd), expected);
    },
  };
  for (const step of steps) {
    expected = step.files ?? expected;
    const act = async () => actions[step.do](step);
    await (step.error ? assert.rejects(act, { name: "PatchError", code: step.error }) : act());
    assert.deepEqual(readFiles(root), expected);
  }
}

for (const [subject, open] of Object.entries(SUBJECTS)) {
  for (const each of table.cases) test(`${subject}: ${each.name}`, (t) => follow(t, each, open));
}
