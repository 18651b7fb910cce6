/** The playground's tests, for one browser. */

import { after, describe } from "node:test";

import { launch } from "../../scripts/browsers.js";
import { Playground } from "./driver.js";
import { testKeeping } from "./keeping.js";
import { testLayout } from "./layout.js";
import { testResults } from "./results.js";
import { testEveryScenario, testScenarios } from "./scenarios.js";
import { testTruth } from "./truth.js";

export async function testPlayground(name) {
  const browser = await launch(name);
  after(() => browser.close());
  if (name === "chromium") {
    const session = await browser.target().createCDPSession();
    const permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"];
    await session.send("Browser.grantPermissions", { permissions });
  }
  const open = (t, hash, options) => Playground.open(browser, t, hash, options);
  describe(`the playground in ${name}`, () => {
    for (const group of [testTruth, testResults, testKeeping, testScenarios, testLayout])
      group(open);
    if (name === "chromium") testEveryScenario(open);
  });
}
