/** The page shows what the program does. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { patch, scratch } from "../support.js";
import { PATCH, row } from "./driver.js";
import { generate } from "./generate.js";
import { assertAsProgram } from "./program.js";

const SEEDS = Number(process.env.V4A_SEEDS ?? 12);

export function testTruth(open) {
  test("seeded cases have the program's verdicts, messages, diffs and files", async (t) => {
    const playground = await open(t);
    const pairs = new Set();
    for (let seed = 0; seed < SEEDS; seed++) {
      const { files, patch } = generate(seed);
      await playground.enter(files, patch);
      const verdicts = await assertAsProgram(t, playground, files, patch);
      pairs.add(verdicts.map((it) => it.split(":")[0]).join());
    }
    for (const pair of ["applied,applied", "refused,applied", "refused,refused"])
      assert.ok(pairs.has(pair), `no seed gives ${pair}`);
  });

  test("a string replacement is applied or refused, and survives a reload and a switch", async (t) => {
    const playground = await open(t);
    await playground.enter([["a.txt", "x = 1\r\nx = 1\r\n"]], patch("*** Delete File: a.txt"));
    await playground.page.select("#kind", "replace");
    await playground.page.type("#target", "a.txt");
    await playground.paste("#old .cm-content", "= 1");
    await playground.paste("#replacement .cm-content", "= 2");
    assert.match((await playground.verdicts())[0], /^refused/);
    await playground.click("#all");
    await playground.page.select("#kind", "patch");
    assert.match(await playground.lines("#edit"), /Delete File/);
    await playground.page.select("#kind", "replace");
    await playground.leaveAndComeBack(t);
    assert.equal((await playground.tabs("safe"))["a.txt"], "x = 2\r\nx = 2\r\n");
  });

  test("what codex changed before it refused is shown", async (t) => {
    const playground = await open(t);
    const files = Object.entries({ "a.txt": "one", "b.txt": "two\n" });
    const text = patch("*** Update File: a.txt\n-one\n+1\n*** Update File: b.txt\n-miss\n+2");
    await playground.enter(files, text);
    await assertAsProgram(t, playground, files, text);
    assert.equal(await playground.text("#codex .partial"), "but files were changed");
    assert.match(await playground.text("#comparison"), /differ: both refuse/);
  });

  test("safe refuses a path that leads outside, and codex follows it", async (t) => {
    const playground = await open(t);
    const text = patch("*** Add File: ../x\n+x");
    await playground.enter([], text);
    const [safe, codex] = await assertAsProgram(t, playground, [], text);
    assert.deepEqual([safe.split(":")[0], codex], ["refused", "applied"]);
  });

  test("pasted CRs stay, and the control converts them", async (t) => {
    const playground = await open(t);
    await playground.enter([["f", "a\r\nb\r\n"]], patch("*** Update File: f\n-a\n+c"));
    assert.equal(await playground.text(row(1, "select")), "CRLF");
    assert.equal((await playground.tabs("safe")).f, "c\r\nb\r\n");
    await playground.page.select(row(1, "select"), "LF");
    assert.equal((await playground.tabs("safe")).f, "c\nb\n");
    await playground.paste(row(1, ".cm-content"), "a\r\nb\nc");
    assert.equal(await playground.text(row(1, "select")), "Mixed");
    assert.equal(await playground.text(row(1, ".endings span")), "no final newline");
  });

  test("typing in a CRLF file keeps each CR with its LF", async (t) => {
    const playground = await open(t, "#scenario=244_crlf_file");
    await playground.page.focus(row(1, ".cm-content"));
    const keys = "ArrowDown ArrowDown End Enter 1 Enter 2 Enter Backspace 3 ArrowRight 4 Enter";
    for (const key of keys.split(" ")) await playground.page.keyboard.press(key);
    const { "a.bat": text } = await playground.tabs("codex");
    assert.equal(text, "@echo off\r\ndir\r\npause\r\nexit\r\n1\r\n23\r\n4\r\n");
  });

  test("typing in a patch keeps its CRs, and so its verdict", async (t) => {
    const playground = await open(t, "#scenario=473_unified_line_endings_converted");
    const before = [await playground.lines("#edit"), await playground.verdicts()];
    await playground.page.focus(PATCH);
    for (const key of ["x", "Backspace"]) await playground.page.keyboard.press(key);
    assert.match(await playground.page.evaluate(() => location.hash), /^#case=/);
    assert.deepEqual([await playground.lines("#edit"), await playground.verdicts()], before);
    assert.match(await playground.lines("#safe .message"), /line endings/);
  });

  test("a file without a path takes no name from the patch", async (t) => {
    const playground = await open(t);
    const text = patch("*** Update File: b/net.py\n-a\n+b");
    await playground.enter([["", "a\n"]], text);
    assert.match(await playground.text(".fault"), /no path/);
    await assertAsProgram(t, playground, [], text);
  });

  test("paths that no directory could hold are flagged, and give no result", async (t) => {
    const playground = await open(t);
    for (const [first, second, faults] of [
      ["f", "./f", [/this path too/, /this path too/]],
      ["d", "d/f", [/directory/, /^$/]],
      ["f", "../f", [/^$/, /Give a path/]],
    ]) {
      const files = [first, second].map((path) => [path, ""]);
      await playground.enter(files, patch("*** Add File: n\n+x"));
      const shown = await playground.texts(".fault");
      faults.forEach((fault, index) => assert.match(shown[index], fault));
      assert.deepEqual(await playground.verdicts(), []);
    }
  });

  test("an exception replaces the results, and the next case runs", async (t) => {
    const playground = await open(t);
    await playground.page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function () {
        Worker.prototype.postMessage = post;
        this.postMessage({});
      };
    });
    await playground.paste(PATCH, patch("*** Add File: n\n+x"));
    assert.deepEqual(await playground.verdicts(), ["failed", "failed"]);
    assert.match(await playground.lines("#codex .message"), /TypeError/);
    assert.deepEqual(await playground.tabs("safe"), {});
    await playground.paste(PATCH, patch("*** Add File: n\n+y"));
    assert.deepEqual(await playground.verdicts(), ["applied", "applied"]);
  });

  test("files are opened and dropped byte for byte, unless they are not UTF-8", async (t) => {
    const playground = await open(t, "#blank");
    const root = scratch(t, { f: "\ufeffz\r\na\r\n", latin: Buffer.from([0xe9]) });
    const chooser = await playground.page.$("#files input[type=file]");
    await chooser.uploadFile(join(root, "f"), join(root, "latin"));
    await playground.until("#notice", "latin is not UTF-8");
    await playground.drop(row(1, ".cm-content"), "g", "b\n");
    await playground.until(row(2, ".cm-content"), "b");
    await playground.drop(PATCH, "p", patch("*** Update File: f\n-a\n+c"));
    await playground.until(PATCH, "Update");
    assert.deepEqual(await playground.texts(".file input"), ["f", "g"]);
    assert.equal(await playground.lines(row(1, "")), "\ufeffz\r\na\r\n");
    assert.match((await playground.tabs("safe")).Diff, / \ufeffz\r\n-a\r\n\+c\r\n$/);
  });

  test("pasted text stays text", async (t) => {
    const playground = await open(t);
    const markup = `<img src=x onerror="alert(1)"><b>&amp;</b>`;
    const update = (old) => patch(`*** Update File: <b>f\n-${old}\n+${markup}!`);
    await playground.enter([["<b>f", `${markup}\n`]], update(markup));
    assert.ok((await playground.lines("#codex .changes")).includes(`${markup}!`));
    assert.deepEqual(await playground.texts("img[src], b"), []);
    await playground.paste(PATCH, update(`${markup}?`));
    assert.ok((await playground.lines("#codex .message")).includes(markup));
    assert.deepEqual(await playground.texts("img[src], b"), []);
  });
}
