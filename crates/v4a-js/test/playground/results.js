/** A result marks just what changed, and all of it is within reach. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { patch } from "../support.js";
import { PROFILES, addressOf } from "./driver.js";

/** A replacement in every tenth line. The other lines repeat, which misleads a hasty comparison. */
function replaceAll(lineCount) {
  const line = (number) => (number % 10 ? `x = ${number % 7}\n` : `old(${number})\n`);
  const text = Array.from({ length: lineCount }, (_, number) => line(number)).join("");
  const edit = { kind: "replace", path: "f", old: "old", new: "new", all: true };
  return { files: [{ path: "f", text }], edit };
}

function patchCase(files, body) {
  const list = Object.entries(files).map(([path, text]) => ({ path, text }));
  return { files: list, edit: { kind: "patch", patch: patch(body) } };
}

/** The distinct texts of the added and of the removed lines, gathered by scrolling to the end. */
function marks({ page }, profile) {
  return page.$eval(`#${profile} .changes .cm-scroller`, async (scroller) => {
    const added = new Set();
    const removed = new Set();
    for (;;) {
      // The editor lays out new lines in the frame after the one that scrolls.
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      for (const line of scroller.querySelectorAll(".added")) added.add(line.textContent);
      for (const line of scroller.querySelectorAll("del")) removed.add(line.textContent);
      if (scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 1) break;
      const last = [...scroller.querySelectorAll(".cm-line")].at(-1);
      scroller.scrollTop += last.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    }
    return { added: [...added].sort(), removed: [...removed].sort() };
  });
}

export function testResults(open) {
  test("2,000 replacements in 20,000 lines are marked, after a key and a reload too", async (t) => {
    const large = replaceAll(20_000);
    const playground = await open(t, addressOf(large));
    await playground.page.type("#replacement .cm-content", "re");
    await playground.withControl("End");
    await playground.page.reload();
    assert.deepEqual(await playground.verdicts(), ["applied", "applied"]);
    await playground.page.focus("#safe .changes .cm-content");
    await playground.withControl("End");
    await playground.until("#safe .changes", "renew(19990)");
    const added = await playground.texts("#safe .added");
    assert.ok(added.includes("renew(19990)") && added.length < 100, `${added.length} laid out`);
    assert.ok(added.every((line) => line.startsWith("renew(")));
    const { f: text } = await playground.tabs("codex");
    assert.ok(text === large.files[0].text.replaceAll("old", "renew"));
  });

  test("300 changes in 3,000 lines mark those 300 lines under each profile", async (t) => {
    const playground = await open(t, addressOf(replaceAll(3000)));
    const calls = (name) => Array.from({ length: 300 }, (_, n) => `${name}(${n * 10})`).sort();
    const shown = await Promise.all(PROFILES.map((profile) => marks(playground, profile)));
    for (const each of shown)
      assert.deepEqual(each, { added: calls("new"), removed: calls("old") });
  });

  test("marks follow the diff at odd paths, at a file's ends and before a refusal", async (t) => {
    const path = 'é "a" 100%';
    const far = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n";
    const hunks = `@@\n--- a/x\n+🙂\n \n-b\n+c\n+d\n@@\n 10\n-last`;
    const body = `*** Update File: ${path}\n${hunks}\n*** Delete File: missing`;
    const files = { [path]: `-- a/x\n\nb\n${far}last\n` };
    const playground = await open(t, addressOf(patchCase(files, body)));
    assert.equal(await playground.text("#codex .partial"), "but files were changed");
    assert.deepEqual(await marks(playground, "codex"), {
      added: ["c", "d", "🙂"],
      removed: ["-- a/x", "b", "last"],
    });
    assert.equal(await playground.text("#codex .fold"), "4 unchanged lines");
    await playground.click("#codex .fold");
    assert.equal(await playground.lines("#codex .changes"), `🙂\n\nc\nd\n${far}`);
  });

  test("Ctrl+A and Ctrl+C take all of a file, a diff or a message", async (t) => {
    const text = Array.from({ length: 2000 }, (_, number) => `line ${number}\r\n`).join("");
    const body = "*** Update File: f\n-line 1000\n+changed";
    const playground = await open(t, addressOf(patchCase({ f: text }, body)));
    const copiedAfterClick = async (selector) => {
      await playground.page.evaluate(() => navigator.clipboard.writeText(""));
      await playground.page.click(selector);
      await playground.withControl("a");
      await playground.withControl("c");
      return playground.page.evaluate(() => navigator.clipboard.readText());
    };
    for (const part of [".added", "del", ".paths button"]) {
      const copied = await copiedAfterClick(`#safe ${part}`);
      assert.ok(copied === text.replace("line 1000", "changed"), `${part}: ${copied.length}`);
    }
    const { Diff: diff } = await playground.tabs("safe");
    assert.equal(await copiedAfterClick("#safe .marker"), diff);
    const message = await playground.lines("#safe .message");
    assert.equal(await copiedAfterClick("#safe .message .cm-line"), message);
  });

  test("among many files, the diff's tab and the chosen tab stay in sight", async (t) => {
    const additions = Array.from({ length: 30 }, (_, n) => `*** Add File: file_${n + 10}\n+x`);
    const playground = await open(t, addressOf(patchCase({}, additions.join("\n"))));
    const isInSight = (title) =>
      playground.page.$eval(`#safe .tabs ::-p-text(${title})`, (tab) => {
        const { x, y, width, height } = tab.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === tab;
      });
    assert.deepEqual([await isInSight("Diff"), await isInSight("file_39")], [true, false]);
    await playground.click("#safe .paths button:last-child");
    await playground.click("#add");
    assert.deepEqual([await isInSight("Diff"), await isInSight("file_39")], [true, true]);
  });

  test("a patch with a BOM is said to be judged as apply_patch judges it", async (t) => {
    const playground = await open(t, "#scenario=115_envelope_bom");
    assert.match(await playground.text("#codex .remark"), /follows the apply_patch program/);
    await playground.choose("001_");
    assert.deepEqual(await playground.texts(".remark"), []);
  });
}
