/** `picture.ts PAGE FILE` takes a picture of the playground's first screen. */

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { launch } from "./browsers.js";

const [playground = "", file = ""] = process.argv.slice(2);
const browser = await launch("chromium");
try {
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 860, deviceScaleFactor: 1.5 });
  await page.goto(pathToFileURL(playground).href);
  await page.waitForSelector("#codex .added");
  writeFileSync(file, await page.screenshot());
} finally {
  await browser.close();
}
