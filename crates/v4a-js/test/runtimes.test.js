import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { buildSync } from "esbuild";

import { MODULES, SOURCE, patch, project, run, scratch } from "./support.js";

const ADD = JSON.stringify(patch("*** Add File: made\n+yes"));
const ON_DISK = `
  import { Session, applyDiff } from "v4a";
  import * as wasm from "v4a/wasm";
  await new Session().apply(${ADD});
  console.log(applyDiff("a", "-a\\n+b"), wasm.applyDiff("a", "-a\\n+c"));`;
/** The packages' install scripts are not run, so each program is taken from where npm put it. */
const RUNTIMES = {
  Bun: ["@oven/bun-linux-x64/bin/bun"],
  Deno: ["@deno/linux-x64-glibc/deno", "run", "--allow-all", "--no-lock"],
};
const WORKERD = join(MODULES, "@cloudflare/workerd-linux-64/bin/workerd");
const skip = !existsSync(WORKERD) && "the runtimes' paths are those of Linux on x86-64";

for (const [name, [program, ...args]] of Object.entries(RUNTIMES)) {
  test(`${name} runs the addon and WebAssembly`, { skip }, (t) => {
    const cwd = project(t, {
      "main.mjs": ON_DISK,
      "package.json": '{"dependencies": {"v4a": "*"}}',
    });
    const env = { HOME: scratch(t), DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
    assert.equal(run(join(MODULES, program), [...args, "main.mjs"], { cwd, env }), "b c\n");
    assert.equal(readFileSync(join(cwd, "made"), "utf8"), "yes\n");
  });
}

test("a Cloudflare worker runs AsyncSession", { skip }, (t) => {
  const cwd = scratch(t, {
    "config.capnp": `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (services = [(name = "main", worker = (
        compatibilityDate = "2026-01-01",
        modules = [(name = "main.mjs", esModule = embed "main.mjs"), (name = "v4a.wasm", wasm = embed "v4a.wasm")]))]);`,
  });
  const contents = `
    import { AsyncSession } from "v4a";
    export default {
      async test() {
        const written = [];
        await new AsyncSession({ read() {}, remove() {}, write: (path) => written.push(path) }).apply(${ADD});
        if (written.join() !== "made") throw new Error(written.join());
      },
    };`;
  const options = {
    bundle: true,
    tsconfigRaw: {},
    format: "esm",
    conditions: ["workerd"],
    external: ["*.wasm"],
  };
  buildSync({
    ...options,
    stdin: { contents, resolveDir: SOURCE },
    outfile: join(cwd, "main.mjs"),
  });
  copyFileSync(join(MODULES, "v4a/dist/v4a.wasm"), join(cwd, "v4a.wasm"));
  run(WORKERD, ["test", "config.capnp"], { cwd });
});
