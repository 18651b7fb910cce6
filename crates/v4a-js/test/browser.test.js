import assert from "node:assert/strict";
import { after, test } from "node:test";

import { buildSync } from "esbuild";

import { launch } from "../scripts/browsers.js";
import { SOURCE, patch } from "./support.js";

const browser = await launch("chromium");
after(() => browser.close());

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
