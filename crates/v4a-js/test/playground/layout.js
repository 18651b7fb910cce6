/** The page explains itself, and stays usable at any size of screen or input. */

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { REPOSITORY, patch, scratch } from "../support.js";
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
    for (const [width, height] of [
      [1024, 768],
      [1280, 720],
      [1920, 1080],
    ]) {
      await playground.page.setViewport({ width, height });
      const [safe, codex] = await boxes(playground, ".result .added");
      assert.ok(safe.top === codex.top && safe.right < codex.left, `side by side at ${width}`);
      assert.ok(codex.bottom < height, `above the fold at ${width}`);
    }
    await playground.choose("001_");
    assert.match(await playground.text("#comparison"), /agree/);
  });

  test("alone, the page has its own help, and links only to a repository that it knows", async (t) => {
    const playground = await open(t);
    const html = readFileSync(process.env.V4A_PLAYGROUND, "utf8");
    const linksWith = async (repository) => {
      const page = html.replace(/(?<=name="repository" content=")[^"]*/, repository);
      const root = scratch(t, { "index.html": page });
      await playground.page.goto(pathToFileURL(join(root, "index.html")).href);
      return playground.page.$$eval("a[href]", (all) => all.map((it) => it.href));
    };
    assert.deepEqual(await linksWith(""), []);
    await playground.click("#show-help");
    assert.match(await playground.text("dialog[open]"), /A case is some files and one edit/);
    const links = await linksWith("https://example.com/v4a");
    assert.ok(links.length >= 3);
    for (const link of links) {
      const [, path] = /^https:\/\/example\.com\/v4a\/blob\/HEAD\/([^#]+)/.exec(link);
      assert.ok(existsSync(join(REPOSITORY, path)), link);
    }
  });

  test("filled boxes keep their labels", async (t) => {
    const playground = await open(t);
    await playground.page.select("#kind", "replace");
    for (const box of ["#target", "#old .cm-content", "#replacement .cm-content"])
      await playground.page.type(box, "x");
    const visibleText = (selector) => playground.page.$eval(selector, (it) => it.innerText);
    assert.match(await visibleText(row(1, "label")), /^Path/);
    assert.match(await visibleText("label:has(#target)"), /^Path/);
    assert.match(await visibleText("#old"), /^Old text/);
    assert.match(await visibleText("#replacement"), /^New text/);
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
