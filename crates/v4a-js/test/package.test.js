import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { MODULES, REPOSITORY, patch, run, scratch, tool } from "./support.js";

const TARBALL = process.env.V4A_TARBALL;
const DIST = join(MODULES, "v4a/dist");
const ADD = patch("*** Add File: made\n+yes");

test("in an empty project, with only Node on PATH", async (t) => {
  const cwd = scratch(t, { "package.json": "{}" });
  run("npm", ["install", "--offline", "--no-audit", TARBALL], { cwd });
  const env = { PATH: scratch(t) };
  symlinkSync(process.execPath, join(env.PATH, "node"));
  const node = (type, code) => run("node", [`--input-type=${type}`, "-e", code, ADD], { cwd, env });
  const program = (name, args, input) =>
    run(join(cwd, "node_modules/.bin", name), args, { cwd, env, input });
  const inMemory = "process.stdout.write(v4a.applyInMemory(process.argv[1], {}).contents.made);";
  const takeFile = () => {
    assert.equal(readFileSync(join(cwd, "made"), "utf8"), "yes\n");
    rmSync(join(cwd, "made"));
  };

  for (const [type, load] of [
    ["module", 'import * as v4a from "v4a";'],
    ["commonjs", 'const v4a = require("v4a");'],
  ]) {
    await t.test(`${type} code applies a patch on disk and in memory`, () => {
      assert.equal(
        node(type, `${load} ${inMemory} new v4a.Session().apply(process.argv[1]);`),
        "yes\n",
      );
      takeFile();
    });
  }
  await t.test("the programs run", () => {
    for (const [name, args] of [
      ["v4a", ["apply"]],
      ["apply_patch", []],
      ["applypatch", [ADD]],
    ]) {
      assert.match(program(name, args, ADD), /^Success/);
      takeFile();
    }
    assert.match(program("v4a-mcp", ["--help"]), /--root/);
    assert.throws(() => program("v4a", ["apply"], "no patch"), { actual: 1 });
  });
  await t.test("without the addon, WebAssembly does all that needs no disk", () => {
    rmSync(join(cwd, "node_modules/v4a/node_modules"), { recursive: true });
    assert.equal(node("commonjs", `const v4a = require("v4a"); ${inMemory}`), "yes\n");
    assert.throws(
      () => node("commonjs", 'new (require("v4a").Session)()'),
      /needs v4a's native addon/,
    );
    assert.throws(() => program("v4a", ["apply"], ADD), {
      actual: 2,
      message: /optional dependenc/,
    });
  });
});

test("publint accepts it", () => void run(tool("publint"), ["run", "--strict", TARBALL]));

test("its types are right for every kind of resolution", () => void run(tool("attw"), [TARBALL]));

test("the module is under 750 KB gzipped", (t) => {
  const { length } = gzipSync(readFileSync(join(DIST, "v4a.wasm")));
  t.diagnostic(`${length} bytes`);
  assert.ok(length < 750_000);
});

test("its scripts do not name the directory that they were built in", () => {
  for (const name of readdirSync(DIST, { recursive: true }).filter((it) => /\.m?[jt]s$/.test(it))) {
    assert.ok(!readFileSync(join(DIST, name), "utf8").includes(REPOSITORY), name);
  }
});
