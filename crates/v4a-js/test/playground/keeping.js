/** The page keeps its user's work. */

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";

import { unzipSync, zipSync } from "fflate";

import { patch, run, scratch, tool } from "../support.js";
import { ADDRESS, PATCH, PROFILES, addressOf, row } from "./driver.js";

const FILE = "é\r\né\r\n";
const AMBIGUOUS = patch("*** Update File: mine\n-é\n+🙂");

/** Copy link made these in the first release. They must open in every later one. */
const RELEASED_LINKS = {
  patch:
    "#case=eJyrVkrLzEktVrKKrlYqSCzJULJSys3MS1XSUSpJrSgB8g6vjCmKyYOQSrWxOkqpKZlA8Wql7My8FKA8UFNyBlA5hLZS0tLSUnBKTc_MUwgAicTkgQRCC1ISS1IV3IBWWSmAzI_J0wUamaf9Yf7MJogS17wUmA6l2loAU0E0Jw",
  replacement:
    "#case=eJyrVkrLzEktVrKKrlYqSCzJULJSys3MS1XSUSpJrSgB8g6vjCmKyYOQSrWxOkqpKZlA8Wql7My8FKB8UWpBTmIySAOq9vwckOzhlUBmXmo5kPlh_swmICcxJ0fJqqSoNLW2FgB3Ryr7",
};

async function assertShowsMine(playground) {
  assert.deepEqual(await playground.verdicts(), ["refused: ambiguous", "applied"]);
  assert.equal(await playground.lines("#files"), FILE);
  assert.equal(await playground.lines("#edit"), AMBIGUOUS);
}

export function testKeeping(open) {
  const openMine = async (t) => {
    const playground = await open(t);
    await playground.enter([["mine", FILE]], AMBIGUOUS);
    return playground;
  };

  test("reload, Back from another page and a copied link restore the case", async (t) => {
    const playground = await openMine(t);
    await playground.page.reload();
    await assertShowsMine(playground);
    await playground.leaveAndComeBack(t);
    await assertShowsMine(playground);
    const link = await playground.copied("#copy-link");
    await assertShowsMine(await open(t, link.slice(ADDRESS.length)));
    const cut = await open(t, link.slice(ADDRESS.length, -20));
    assert.match(await cut.text("#description"), /damaged/);
    assert.deepEqual(await cut.verdicts(), []);
  });

  test("no scenario, new case or removal destroys what was pasted", async (t) => {
    const playground = await openMine(t);
    await playground.page.click("#browse");
    for (const key of ["ArrowDown", "ArrowDown", "Escape"])
      await playground.page.keyboard.press(key);
    await assertShowsMine(playground);
    await playground.choose("215_");
    assert.equal(await playground.text(".file input"), "f");
    await playground.back();
    await assertShowsMine(playground);
    await playground.choose("244_");
    await playground.click("#new");
    await playground.page.reload();
    await playground.click("#return");
    await assertShowsMine(playground);
    await playground.click(row(1, ".remove"));
    assert.deepEqual(await playground.texts(".file"), []);
    await playground.back();
    await assertShowsMine(playground);
  });

  test("links from the first release open", async (t) => {
    await assertShowsMine(await open(t, RELEASED_LINKS.patch));
    const playground = await open(t, RELEASED_LINKS.replacement);
    assert.equal((await playground.tabs("safe")).mine, "🙂\r\n🙂\r\n");
  });

  test("your case and an edited scenario are set aside apart", async (t) => {
    const playground = await openMine(t);
    await playground.choose("215_");
    await playground.page.type(row(1, ".cm-content"), "edited ");
    await playground.choose("244_");
    await playground.page.click("#return", { count: 2 });
    await assertShowsMine(playground);
    await playground.click("#return-to-scenario");
    assert.match(await playground.lines("#files"), /^edited /);
    await playground.page.reload();
    await playground.click("#new");
    await playground.click("#return");
    await assertShowsMine(playground);
  });

  test("a pasted address sets your case aside, and an empty case does not replace it", async (t) => {
    const playground = await openMine(t);
    await playground.page.evaluate(() => void (location.hash = "#scenario=215_two_places"));
    await playground.until("#description", "215_two_places");
    await playground.click("#new");
    await playground.click("#add");
    await playground.choose("244_");
    await playground.click("#return");
    await assertShowsMine(playground);
  });

  test("the edit of the other kind survives a reload and a scenario, and is in no link", async (t) => {
    const playground = await openMine(t);
    await playground.page.select("#kind", "replace");
    await playground.page.reload();
    await playground.page.type("#old .cm-content", "sought");
    await playground.page.select("#kind", "patch");
    await assertShowsMine(playground);
    const link = await playground.copied("#copy-link");
    const packed = Buffer.from(link.split("#case=")[1], "base64url");
    assert.doesNotMatch(inflateSync(packed).toString(), /sought/);
    await playground.choose("215_");
    await playground.click("#return");
    await playground.page.select("#kind", "replace");
    assert.equal(await playground.lines("#old"), "sought");
  });

  test("a replacement on a 1 MB file is downloaded, and opens again", async (t) => {
    const playground = await open(t, "#blank");
    const text = `first!\n${randomBytes(750_000).toString("base64").replace(/.{76}/g, "$&\n")}\n`;
    await playground.page.select("#kind", "replace");
    await playground.page.type("#target", "f");
    await playground.page.type("#old .cm-content", "first!");
    await playground.drop("#files", "f", text);
    await playground.until("#safe .verdict", "applied");
    await playground.page.click("#copy-link");
    await playground.until("#notice", "Download it instead");
    const [archive] = await playground.downloads();
    const root = scratch(t, { "case.zip": archive, "cut.zip": archive.subarray(0, 100) });
    const other = await open(t);
    const chooser = await other.page.$("nav input[type=file]");
    await chooser.uploadFile(join(root, "cut.zip"));
    await other.until("#notice", "cut.zip holds no case");
    await chooser.uploadFile(join(root, "case.zip"));
    await other.until("#old", "first!");
    assert.ok((await other.tabs("safe")).f === text.replace("first!", ""));
  });

  test("a downloaded case opens even if the tab's history refuses it", async (t) => {
    const playground = await open(t);
    const mine = {
      files: [{ path: "mine", text: FILE }],
      edit: { kind: "patch", patch: AMBIGUOUS },
    };
    const archive = zipSync({ "case.json": Buffer.from(JSON.stringify(mine)) });
    // Firefox does this for a case of many megabytes, which would take long to test.
    await playground.page.evaluate(() => {
      history.pushState = () => {
        throw new Error("too large");
      };
    });
    const chooser = await playground.page.$("nav input[type=file]");
    await chooser.uploadFile(join(scratch(t, { "case.zip": archive }), "case.zip"));
    await playground.until("#notice", "cannot keep so large a case");
    await assertShowsMine(playground);
  });

  test("a double click downloads once, even a case that has no results", async (t) => {
    const flagged = { files: [{ path: "/f", text: "a" }], edit: { kind: "patch", patch: "p" } };
    for (const [address, hasScenario] of [
      ["#scenario=215_two_places", true],
      [addressOf(flagged), false],
    ]) {
      const playground = await open(t, address);
      const archives = await playground.downloads(2);
      assert.equal(archives.length, 1);
      const entries = unzipSync(archives[0]);
      assert.ok("case.json" in entries);
      assert.equal("playground_case/scenario.yaml" in entries, hasScenario);
    }
  });

  test("a file that is dropped on Old text or on New text fills that box alone", async (t) => {
    const playground = await open(t);
    await playground.page.select("#kind", "replace");
    await playground.drop("#replacement .cm-content", "n", "443");
    await playground.drop("#old .cm-content", "o", "80");
    await playground.until("#old", "80");
    await playground.drop("#target", "p", "stray");
    await playground.until("#notice", "Drop it on");
    assert.deepEqual(await playground.texts("#edit .cm-content"), ["80", "443"]);
  });

  test("a case that is too large for a link says so, and survives a reload", async (t) => {
    const playground = await open(t);
    const text = `first\n${randomBytes(450_000).toString("base64").replace(/.{76}/g, "$&\n")}\n`;
    await playground.enter([["f", text]], patch("*** Update File: f\n-first\n+1"));
    await playground.page.click("#copy-link");
    await playground.until("#notice", "too large for a link");
    await playground.page.reload();
    assert.ok((await playground.tabs("safe")).f === text.replace("first", "1"));
  });

  test("the download is a scenario folder that the program passes", async (t) => {
    const playground = await open(t);
    const files = Object.entries({ f: "a\r\n", "d/g": "b" });
    for (const body of [
      "*** Update File: /project/f\n-a\n+c\n*** Delete File: d/g",
      "*** Add File: ../x\n+x\n*** Delete File: f\n*** Delete File: f",
    ]) {
      await playground.enter(files, patch(body));
      const [archive] = await playground.downloads();
      const root = scratch(t, unzipSync(archive));
      for (const profile of PROFILES) {
        const args = ["run", "--scenarios", root, "--stdin", "--profile", profile];
        const report = run(tool("v4a-conformance"), [...args, "--", tool("v4a"), "apply"]);
        assert.match(report, /\b1 passed/);
      }
    }
  });

  test("the download of a replacement is a scenario folder too", async (t) => {
    const files = [{ path: "f", text: "a\r\na\r\n" }];
    for (const [all, expected] of [
      [true, "b\r\nb\r\n"],
      [false, undefined],
    ]) {
      const edit = { kind: "replace", path: "/project/f", old: "a", new: "b", all };
      const playground = await open(t, addressOf({ files, edit }));
      const [archive] = await playground.downloads();
      const entries = unzipSync(archive);
      const recorded = entries["playground_case/expected-safe/f"];
      assert.equal(recorded && Buffer.from(recorded).toString(), expected);
      const args = ["run", "--scenarios", scratch(t, entries), "--edits"];
      const command = [tool("v4a"), "apply", "--edits"];
      assert.match(run(tool("v4a-conformance"), [...args, "--", ...command]), /\b1 passed/);
    }
  });

  test("undo brings back a patch that a dropped one replaced", async (t) => {
    const playground = await open(t, "#scenario=215_two_places");
    const before = await playground.lines("#edit");
    await playground.drop(PATCH, "p", "dropped");
    await playground.until(PATCH, "dropped");
    await playground.page.focus(PATCH);
    await playground.withControl("z");
    assert.equal(await playground.lines("#edit"), before);
  });
}
