import assert from "node:assert/strict";
import { test } from "node:test";

import * as addon from "v4a";
import * as wasm from "v4a/wasm";

import { MemoryHost, patch, readFiles, scratch } from "./support.js";

const OLD = { a: "1\n", b: "2\n" };
const NEW = { a: "one\n", c: "3\n" };
const CHANGE = patch("*** Update File: a\n-1\n+one\n*** Delete File: b\n*** Add File: c\n+3");

test("Session works off the event loop", async (t) => {
  const root = scratch(t, { f: "line\n".repeat(200_000) + "end\n" });
  let turns = 0;
  const count = () => (turns++, (next = setImmediate(count)));
  let next = setImmediate(count);
  await new addon.Session(root).apply(patch("*** Update File: f\n-end\n+END"));
  clearImmediate(next);
  assert.ok(turns > 0);
  assert.ok(readFiles(root).f.endsWith("line\nEND\n"));
});

test("sessions that run at once lose no edit", async (t) => {
  const numbers = [...Array(20).keys()];
  const root = scratch(t, { f: numbers.map((n) => `old ${n}\n`).join("") });
  const edit = (n) =>
    new addon.Session(root).apply(patch(`*** Update File: f\n-old ${n}\n+new ${n}`));
  await Promise.all(numbers.map(edit));
  assert.equal(readFiles(root).f, numbers.map((n) => `new ${n}\n`).join(""));
});

test("Session stays inside its root, and says when there is none", async (t) => {
  const root = scratch(t, { "in/a": "1\n" });
  const escape = new addon.Session(`${root}/in`).apply(patch("*** Add File: ../out\n+x"));
  await assert.rejects(escape, { code: "outside_root" });
  assert.throws(() => new addon.Session(`${root}/absent`), /absent/);
});

test("a legacy encoding works in the addon, and WebAssembly says that it has none", async () => {
  let file = Uint8Array.of(0xe9, 10);
  const host = { read: () => file, write: (_, data) => (file = data), remove() {} };
  await new addon.AsyncSession(host, { encoding: "latin1" }).apply(
    patch("*** Update File: f\n-é\n+è"),
  );
  assert.deepEqual([...file], [0xe8, 10]);
  assert.throws(() => new wasm.AsyncSession(host, { encoding: "latin1" }), /only utf-8/);
});

test("in WebAssembly Session fails, and says what works", () => {
  assert.throws(() => new wasm.Session("."), /native addon.*AsyncSession/);
});

for (const [name, { AsyncSession, PatchError, parse }] of Object.entries({ addon, wasm })) {
  test(`${name}: whichever call of the host fails, the files are all old or all new`, async () => {
    for (let failing = 1, isReached = true; isReached; failing++) {
      const host = new MemoryHost(OLD);
      let calls = 0;
      const failure = new Error("the line is down");
      const faulty =
        (method) =>
        (...args) =>
          ++calls === failing ? Promise.reject(failure) : host[method](...args);
      const session = new AsyncSession({
        read: faulty("read"),
        write: faulty("write"),
        remove: faulty("remove"),
      });
      const error = await session.apply(CHANGE).then(
        () => null,
        (error) => error,
      );
      assert.deepEqual(host.files, error ? OLD : NEW);
      if (error) assert.ok(error instanceof PatchError && error.cause === failure, error.message);
      isReached = calls >= failing;
      assert.ok(isReached || failing > 3);
    }
  });

  test(`${name}: only an approver's true commits`, async (t) => {
    t.mock.method(console, "error", () => {});
    for (const approve of [
      () => false,
      async () => false,
      () => "yes",
      () => Promise.reject(new Error("no")),
    ]) {
      const host = new MemoryHost(OLD);
      await assert.rejects(new AsyncSession(host, { approve }).apply(CHANGE), {
        code: "not_approved",
      });
      assert.deepEqual(host.files, OLD);
    }
    const host = new MemoryHost(OLD);
    await new AsyncSession(host, { approve: async (plan) => plan.diff.includes("+one") }).apply(
      CHANGE,
    );
    assert.deepEqual(host.files, NEW);
  });

  test(`${name}: an abort in the middle of a commit rolls it back`, async () => {
    const [host, controller] = [new MemoryHost(OLD), new AbortController()];
    host.write = (...args) => (controller.abort(), MemoryHost.prototype.write.apply(host, args));
    await assert.rejects(new AsyncSession(host).apply(CHANGE, { signal: controller.signal }), {
      code: "cancelled",
    });
    assert.deepEqual(host.files, OLD);
  });

  test(`${name}: calls that are not awaited land in order`, async () => {
    const host = new MemoryHost({ f: "0\n" });
    const session = new AsyncSession(host);
    await Promise.all(
      [0, 1, 2, 3].map((n) => session.apply(patch(`*** Update File: f\n-${n}\n+${n + 1}`))),
    );
    assert.deepEqual(host.files, { f: "4\n" });
  });

  test(`${name}: they do so with an approver too, which may use the session`, async () => {
    const host = new MemoryHost({ f: "0\n" });
    const session = new AsyncSession(host, {
      approve: async () => (await session.diff()) !== null,
    });
    const count = (n) => session.apply(patch(`*** Update File: f\n-${n}\n+${n + 1}`));
    await Promise.all([count(0), count(1), count(2), session.undo()]);
    assert.deepEqual(host.files, { f: "2\n" });
  });

  test(`${name}: an unknown or misplaced option writes nothing`, async () => {
    const host = new MemoryHost(OLD);
    const session = new AsyncSession(host, { approve: null });
    for (const options of [{ dryRun: true }, "sub"])
      await assert.rejects(session.apply(CHANGE, options), TypeError);
    await assert.rejects(session.handle({ type: "v4a.undo" }, { workdir: "sub" }), TypeError);
    await assert.rejects(session.apply(Buffer.from(CHANGE)), TypeError);
    assert.throws(() => new AsyncSession(host, { aprove: () => false }), /unknown option aprove/);
    assert.deepEqual(host.files, OLD);
    await session.apply(CHANGE);
  });

  test(`${name}: a parsed patch is planned, with edits in UTF-16 columns`, async () => {
    const session = new AsyncSession(new MemoryHost({ f: "a\n😀 b" }));
    const plan = await session.plan(
      parse(patch("*** Update File: f\n*** Move to: g\n-😀 b\n+😀 c")),
    );
    const [{ oldPath, newPath, edits }] = plan.textEdits();
    assert.deepEqual(
      [oldPath, newPath, edits.at(-1).range.end],
      ["f", "g", { line: 1, character: 4 }],
    );
    await assert.rejects(session.commit(structuredClone(plan)), TypeError);
  });

  test(`${name}: absolute paths work within the host's root alone`, async () => {
    const host = new MemoryHost();
    const session = new AsyncSession(host, { root: "/repo" });
    await session.apply(patch("*** Add File: /repo/d/f\n+x"));
    await session.apply(patch("*** Add File: g\n+y"), { workdir: "/repo/d" });
    for (const path of ["/etc/f", "../f", "/repo/../f"]) {
      await assert.rejects(session.apply(patch(`*** Add File: ${path}\n+x`)), {
        code: "outside_root",
      });
    }
    await assert.rejects(new AsyncSession(host).apply(patch("*** Add File: /f\n+x")), {
      code: "outside_root",
    });
    assert.deepEqual(host.files, { "d/f": "x\n", "d/g": "y\n" });
  });

  test(`${name}: a tool call gets its API's reply, also when it is refused`, async () => {
    const host = new MemoryHost(OLD);
    const session = new AsyncSession(host);
    const call = (input) =>
      session.handle({ type: "tool_use", id: "7", name: "apply_patch", input: { input } });
    assert.equal((await call(patch("*** Add File: s\n+\ud800"))).is_error, true);
    assert.equal((await call(CHANGE)).tool_use_id, "7");
    assert.equal((await call(CHANGE)).is_error, true);
    assert.equal(await session.handleArgv("8", ["ls", "\ud800"]), null);
    assert.deepEqual(host.files, NEW);
  });
}
