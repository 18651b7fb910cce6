import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { buildSync } from "esbuild";
import { chromium } from "playwright-core";

import { SOURCE, patch, run } from "./support.js";

const executablePath = process.env.V4A_BROWSER ?? run("which", ["chromium"]).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** The test fails if the page makes a request, opens a dialog or has an error. */
async function playground(t) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(process.env.V4A_PLAYGROUND).href);
  const surprises = [];
  for (const event of ["request", "dialog", "pageerror"])
    page.on(event, (it) => surprises.push([event, it]));
  t.after(() => assert.deepEqual(surprises, []));
  return page;
}

test("a scenario shows both profiles, each with its diff or error, and notes", async (t) => {
  const page = await playground(t);
  assert.match(await page.innerText("#safe .notes"), /re-indented/);
  assert.notEqual(await page.innerText("#safe .diff"), await page.innerText("#codex .diff"));
  await page.selectOption("#scenario", "");
  await page.fill("#files textarea", "x\nx\n");
  await page.fill("#patch", patch("*** Update File: f\n-x\n+y"));
  assert.equal(await page.innerText("#safe .status"), "refused: ambiguous");
  assert.match(await page.innerText("#safe .error"), /hunk 1/);
  assert.match(await page.innerText("#codex .diff"), /-x\n\+y\n x/);
});

test("every scenario can be picked", async (t) => {
  const page = await playground(t);
  const [picked, shown] = await page.$eval("#scenario", (picker) => {
    const options = [...picker.options].slice(1);
    const showsBoth = ({ value }) => {
      picker.value = value;
      picker.dispatchEvent(new Event("change"));
      return picker.ownerDocument.querySelectorAll(".status").length === 2;
    };
    return [options.length, options.filter(showsBoth).length];
  });
  assert.ok(picked > 400);
  assert.equal(shown, picked);
});

test("pasted text stays text", async (t) => {
  const page = await playground(t);
  const markup = `<img src=x onerror="alert(1)"><b>&amp;</b>`;
  await page.selectOption("#scenario", "");
  await page.fill("#files textarea", `${markup}\n`);
  await page.fill("#patch", patch(`*** Update File: <b>f\n-${markup}\n+${markup}!`));
  assert.ok((await page.innerText("#safe .diff")).includes(`+${markup}!`));
  await page.fill("#patch", patch(`*** Update File: <b>f\n-${markup}?\n+x`));
  assert.ok((await page.innerText("#codex .error")).includes(markup));
  assert.equal(await page.locator("img, b").count(), 0);
});

test("a bundle runs AsyncSession in a page and in a worker", async () => {
  const contents = `
    import { AsyncSession } from "v4a";
    const host = { read: () => "a\\n", write() {}, remove() {} };
    new AsyncSession(host).apply(${JSON.stringify(patch("*** Update File: f\n-a\n+b"))})
      .then(({ diff }) => postMessage(diff), (error) => postMessage(String(error)));`;
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: SOURCE },
    bundle: true,
    write: false,
    tsconfigRaw: {},
  }).outputFiles;
  const page = await browser.newPage();
  const replies = await page.evaluate((code) => {
    const reply = (from) =>
      new Promise((resolve) => (from.onmessage = ({ data }) => resolve(data)));
    const worker = new globalThis.Worker(URL.createObjectURL(new Blob([code])));
    const both = Promise.all([reply(globalThis), reply(worker)]);
    new Function(code)();
    return both;
  }, text);
  for (const reply of replies) assert.match(reply, /-a\n\+b\n/);
});
