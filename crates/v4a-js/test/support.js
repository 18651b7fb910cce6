import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const SOURCE = fileURLToPath(new URL("..", import.meta.url));
export const REPOSITORY = resolve(SOURCE, "../..");
export const MODULES = join(SOURCE, "node_modules");

export function patch(body) {
  return `*** Begin Patch\n${body}\n*** End Patch\n`;
}

/** A directory with these files, which goes when the test ends. */
export function scratch(t, files = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "v4a-")));
  t.after(() => fs.rmSync(root, { recursive: true }));
  writeFiles(root, files);
  return root;
}

/** As `scratch`, with the installed packages in reach. */
export function project(t, files) {
  const root = scratch(t, files);
  fs.symlinkSync(MODULES, join(root, "node_modules"), "junction");
  return root;
}

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), content);
  }
}

export function readFiles(root) {
  const entries = fs.readdirSync(root, { recursive: true, withFileTypes: true });
  const paths = entries.filter((it) => it.isFile()).map((it) => join(it.parentPath, it.name));
  const read = (path) => [
    relative(root, path).replaceAll("\\", "/"),
    fs.readFileSync(path, "utf8"),
  ];
  return Object.fromEntries(paths.map(read));
}

/** What a program prints. It must succeed. */
export function run(program, args, options = {}) {
  const env = { ...process.env, ...options.env };
  // With it, a Node that runs tests would report to this one's runner instead of printing.
  delete env.NODE_TEST_CONTEXT;
  const result = spawnSync(program, args, { encoding: "utf8", ...options, env });
  assert.ifError(result.error);
  assert.equal(result.status, 0, `${program} ${args.join(" ")}\n${result.stdout}${result.stderr}`);
  return result.stdout;
}

export function tool(name) {
  return join(MODULES, ".bin", name);
}

export class MemoryHost {
  constructor(files = {}) {
    this.files = { ...files };
  }

  async read(path) {
    return Object.hasOwn(this.files, path) ? this.files[path] : null;
  }

  async write(path, data) {
    this.files[path] = Buffer.from(data).toString();
  }

  async remove(path) {
    delete this.files[path];
  }
}
