/** The page keeps its user's work. */

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";

import { unzipSync } from "fflate";

import { patch, run, scratch, tool } from "../support.js";
import { ADDRESS, PATCH, PROFILES, row } from "./driver.js";

const FILE = "é\r\né\r\n";
const AMBIGUOUS = patch("*** Update File: mine\n-é\n+🙂");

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
      const root = scratch(t, unzipSync(await playground.download()));
      for (const profile of PROFILES) {
        const args = ["run", "--scenarios", root, "--stdin", "--profile", profile];
        const report = run(tool("v4a-conformance"), [...args, "--", tool("v4a"), "apply"]);
        assert.match(report, /\b1 passed/);
      }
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
