/** The page explains itself, and stays usable at any size of screen or input. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { REPOSITORY, patch } from "../support.js";
import { PATCH, row } from "./driver.js";

function boxes({ page }, selector) {
  return page.$$eval(selector, (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
}

function pageSize({ page }) {
  return page.$eval("html", (it) => [it.scrollWidth - it.clientWidth, it.scrollHeight]);
}

export function testLayout(open) {
  test("the first screen explains the profiles, and shows them differ side by side", async (t) => {
    const playground = await open(t);
    assert.match(await playground.text("#comparison"), /differ: both apply/);
    assert.deepEqual(await playground.texts("header dt"), ["safe", "codex"]);
    for (const link of await playground.page.$$eval("a", (all) => all.map((it) => it.href)))
      assert.ok(existsSync(join(REPOSITORY, /(docs\/)?\w+\.md/.exec(link)[0])), link);
    for (const [width, height] of [
      [1024, 768],
      [1280, 720],
      [1920, 1080],
    ]) {
      await playground.page.setViewport({ width, height });
      const [safe, codex] = await boxes(playground, ".result .cm-changedLine");
      assert.ok(safe.top === codex.top && safe.right < codex.left, `side by side at ${width}`);
      assert.ok(codex.bottom < height, `above the fold at ${width}`);
    }
    await playground.choose("001_");
    assert.match(await playground.text("#comparison"), /agree/);
  });

  test("large input scrolls inside its panels, and only a part is laid out", async (t) => {
    const playground = await open(t);
    const size = await pageSize(playground);
    const assertBounded = async () => {
      assert.deepEqual(await pageSize(playground), size);
      for (const text of await playground.texts(".cm-content"))
        assert.ok(text.length < 20_000, `${text.length} characters are laid out`);
    };
    const emoji = "🙂".repeat(25_000);
    await playground.enter(
      [["f", `${emoji}\n`]],
      patch(`*** Update File: f\n-${emoji}\n+${emoji}!`),
    );
    await assertBounded();
    assert.ok((await playground.tabs("codex")).f === `${emoji}!\n`);
    await assertBounded();
    await playground.paste(PATCH, patch(`*** Update File: f\n-${"x ".repeat(50_000)}\n+y`));
    assert.match((await playground.verdicts())[1], /^refused/);
    await assertBounded();
    await playground.paste(row(1, ".cm-content"), "a line\n".repeat(50_000));
    await playground.paste(PATCH, patch("*** Delete File: f"));
    assert.deepEqual(await playground.verdicts(), ["applied", "applied"]);
    await assertBounded();
  });

  test("on a phone nothing overflows, and controls suit a finger", async (t) => {
    const playground = await open(t, "", { width: 360, height: 740 });
    assert.equal((await pageSize(playground))[0], 0);
    const controls = (await boxes(playground, "button, select, input")).filter((it) => it.width);
    assert.ok(controls.length > 10);
    for (const { width, height, right } of controls)
      assert.ok(Math.min(width, height) >= 44 && right <= 360, `${width} by ${height}`);
  });

  test("focus follows Add and Remove", async (t) => {
    const playground = await open(t);
    await playground.click("#add");
    await playground.page.keyboard.type("second");
    assert.deepEqual(await playground.texts(".file input"), ["net.py", "second"]);
    await playground.click(row(1, ".remove"));
    assert.equal(await playground.text("input:focus"), "second");
    await playground.click(row(1, ".remove"));
    assert.equal(await playground.text("button:focus"), "Add a file");
  });
}
