/** Starts the browsers that are installed. It is JavaScript so that the tests can import it too. */

import { execFileSync } from "node:child_process";

import puppeteer from "puppeteer-core";

/** @param {"chromium" | "firefox"} name */
export function launch(name) {
  const given = process.env[name === "firefox" ? "V4A_FIREFOX" : "V4A_BROWSER"];
  const executablePath = given ?? execFileSync("which", [name], { encoding: "utf8" }).trim();
  if (name === "firefox") {
    // With it, a page may use the clipboard without asking.
    const extraPrefsFirefox = { "dom.events.testing.asyncClipboard": true };
    return puppeteer.launch({ browser: name, executablePath, extraPrefsFirefox });
  }
  // Chromium's sandbox does not start as root, nor where AppArmor forbids it, as on CI runners.
  const args = process.getuid?.() === 0 || process.env.CI ? ["--no-sandbox"] : [];
  return puppeteer.launch({ executablePath, args });
}
