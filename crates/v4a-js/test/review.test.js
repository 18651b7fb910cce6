import assert from "node:assert/strict";
import { test } from "node:test";

import * as addon from "v4a";
import * as wasm from "v4a/wasm";

import { MemoryHost, patch } from "./support.js";

for (const [name, v4a] of Object.entries({ addon, wasm })) {
  test(`${name}: edits are one commit, which an approver amends or rejects`, async () => {
    const host = new MemoryHost({ a: "x x\n" });
    const approve = (plan) => {
      if (plan.callId) return new v4a.Rejection(`not ${plan.callId}`);
      return plan
        .amend("a", Buffer.from(plan.content("a")).toString().toUpperCase())
        .withNote("loud");
    };
    const session = new v4a.AsyncSession(host, { approve });
    const { message } = await session.apply([
      v4a.replace("a", "x", "y", { all: true }),
      v4a.write("b", "z"),
    ]);
    assert.deepEqual(host.files, { a: "Y Y\n", b: "z" });
    assert.match(message, /Note: loud[^]*-y y\n\+Y Y/);
    const reply = await session.handle({
      type: "tool_use",
      id: "7",
      input: { file_path: "b", content: "" },
    });
    assert.match(reply.content, /not 7/);
    const plan = await session.plan(v4a.write("b", "w"));
    assert.deepEqual(await plan.textEditsAsync(), plan.textEdits());
    await session.undo();
    assert.deepEqual(host.files, { a: "x x\n" });
    assert.equal(v4a.applyReplace("a\r\nb", "a\nb", "c\nd"), "c\r\nd");
  });

  test(`${name}: a stream of JSON gives a patch to plan`, async () => {
    const [stream, session] = [new v4a.Stream(), new v4a.AsyncSession(new MemoryHost())];
    const seen = new Set();
    for (const unit of JSON.stringify({ input: patch("*** Add File: a\n+😀\n+two") }).split("")) {
      stream.pushJson(unit);
      if (stream.patch)
        seen.add(Buffer.from((await session.plan(stream.patch)).content("a")).toString());
    }
    assert.deepEqual([...seen], ["", "😀\n", "😀\ntwo\n"]);
  });
}

test("an aborted call does not wait for an earlier call's approval", async () => {
  let allow;
  const allowed = new Promise((resolve) => (allow = resolve));
  const host = new MemoryHost();
  const session = new addon.AsyncSession(host, { approve: () => allowed });
  const controller = new AbortController();
  const first = session.apply(addon.write("a", "1"));
  const aborted = session.apply(addon.write("b", "2"), { signal: controller.signal });
  const third = session.apply(addon.replace("a", "1", "3"));
  controller.abort();
  await assert.rejects(aborted, { code: "cancelled" });
  allow(true);
  await Promise.all([first, third]);
  assert.deepEqual(host.files, { a: "3" });
});

test("a session without the addon names the setting of Next.js", () => {
  assert.throws(() => new wasm.Session(), /serverExternalPackages/);
});
