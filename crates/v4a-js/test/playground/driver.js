/** Works the playground through its own controls, as a user does. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";

import { scratch } from "../support.js";

export const ADDRESS = pathToFileURL(process.env.V4A_PLAYGROUND).href;
export const PROFILES = ["safe", "codex"];
export const PATCH = "#edit .cm-content";

export function row(number, part) {
  return `.file:nth-child(${number}) ${part}`;
}

/** The part of a link that opens this case. Entering a large one by hand would take long. */
export function addressOf(entered) {
  return `#case=${deflateSync(JSON.stringify(entered)).toString("base64url")}`;
}

export class Playground {
  constructor(page) {
    this.page = page;
  }

  /** The test fails if the page makes a request, opens a dialog or has an uncaught error. */
  static async open(browser, t, hash = "", { width = 1280, height = 900 } = {}) {
    const page = await browser.newPage();
    const surprises = [];
    for (const event of ["dialog", "pageerror"]) page.on(event, (it) => surprises.push(it));
    page.on("request", (request) => {
      if (!/^(file|blob|data|about):/.test(request.url())) surprises.push(request.url());
    });
    t.after(async () => {
      await page.close();
      assert.deepEqual(surprises, []);
    });
    await page.setViewport({ width, height });
    await page.goto(ADDRESS + hash);
    const playground = new Playground(page);
    await playground.settled();
    return playground;
  }

  settled() {
    return this.page.waitForSelector('main[aria-busy="false"]');
  }

  async click(selector) {
    await this.page.click(selector);
    await this.settled();
  }

  async withControl(key) {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  /** Replaces an editor's text, through the clipboard. */
  async paste(selector, text) {
    await this.page.evaluate((it) => navigator.clipboard.writeText(it), text);
    await this.page.focus(selector);
    await this.withControl("a");
    await this.withControl("v");
    await this.settled();
  }

  /** `files` is a list of paths and texts. */
  async enter(files, patch) {
    await this.click("#new");
    for (const [index, [path, text]] of files.entries()) {
      if (index) await this.click("#add");
      await this.page.type(row(index + 1, "input"), path);
      if (text) await this.paste(row(index + 1, ".cm-content"), text);
    }
    await this.paste(PATCH, patch);
  }

  async choose(scenario) {
    await this.page.click("#browse");
    await this.page.keyboard.type(scenario);
    await this.page.keyboard.press("Enter");
    await this.settled();
  }

  /** The browser's Back button. */
  async back() {
    await this.page.evaluate(async () => {
      const moved = new Promise((resolve) => addEventListener("popstate", resolve));
      history.back();
      await moved;
    });
    await this.settled();
  }

  /** Puppeteer's own `goBack` never sees Firefox arrive at a page that it has cached. */
  async leaveAndComeBack(t) {
    const other = join(scratch(t, { "other.html": "Other" }), "other.html");
    await this.page.goto(pathToFileURL(other).href);
    await this.page.evaluate(() => void setTimeout(() => history.back()));
    await this.page.waitForSelector("main");
  }

  drop(selector, name, text) {
    const dispatch = (target, name, text) => {
      const event = new DragEvent("drop", { bubbles: true, cancelable: true });
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      target.dispatchEvent(Object.defineProperty(event, "dataTransfer", { value: dataTransfer }));
    };
    return this.page.$eval(selector, dispatch, name, text);
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((it) => it.value || it.textContent));
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  /** What a short editor shows. */
  lines(selector) {
    return this.page.$$eval(`${selector} .cm-line`, (lines) => {
      const copies = lines.map((line) => line.cloneNode(true));
      for (const mark of copies.flatMap((line) => [...line.querySelectorAll(".special")])) {
        const name = mark.textContent;
        mark.replaceWith(name === "CR" ? "\r" : String.fromCodePoint(parseInt(name.slice(2), 16)));
      }
      return copies.map((line) => line.textContent).join("\n");
    });
  }

  async until(selector, words) {
    const isShown = (selector, words) =>
      document.querySelector(selector)?.textContent.includes(words);
    await this.page.waitForFunction(isShown, {}, selector, words);
    await this.settled();
  }

  async verdicts() {
    await this.settled();
    return this.texts(".verdict:not(.partial)");
  }

  /** What a button puts on the clipboard. */
  async copied(button) {
    await this.page.$eval("#notice", (notice) => notice.replaceChildren());
    await this.page.click(button);
    await this.until("#notice", "Copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The text of each tab of a result, by its title. */
  async tabs(profile) {
    await this.settled();
    const tabs = {};
    for (const button of await this.page.$$(`#${profile} .tabs button`)) {
      const title = await button.evaluate((it) => it.textContent);
      await button.click();
      tabs[title] = title.endsWith("(deleted)") ? null : await this.copied(`#${profile} .copy`);
    }
    return tabs;
  }

  /** The bytes of each download that the clicks start, which is caught on its way to the disk. */
  async downloads(clickCount = 1) {
    await this.page.evaluate(() => {
      const create = URL.createObjectURL;
      let blob;
      URL.createObjectURL = (it) => create((blob = it));
      globalThis.downloaded = [];
      HTMLAnchorElement.prototype.click = () => globalThis.downloaded.push(blob);
      document.querySelector("#notice").replaceChildren();
    });
    await this.page.click("#download", { count: clickCount });
    await this.until("#notice", "Downloaded");
    const encoded = await this.page.evaluate(() => {
      const encode = async (blob) => (await blob.bytes()).toBase64();
      return Promise.all(globalThis.downloaded.map(encode));
    });
    return encoded.map((base64) => Buffer.from(base64, "base64"));
  }
}
