/** Scenarios are found, opened and judged as the corpus says. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { corpus } from "v4a/conformance";

/** It tests the module more than the page, and takes long, so one browser is enough. */
export function testEveryScenario(open) {
  test("every scenario opens by its address, with the corpus's outcome", async (t) => {
    const cases = corpus.cases.filter(({ patch }) => typeof patch === "string");
    const names = [...new Set(cases.map(({ name }) => name))];
    const shown = {};
    // A browser ignores a page that changes its address over 200 times in a row.
    for (let start = 0; start < names.length; start += 150) {
      const visit = async (names) => {
        const main = document.querySelector("main");
        const outcomes = {};
        for (const name of names) {
          await new Promise((resolve) => {
            const watcher = new MutationObserver(() => {
              if (main.ariaBusy === "false") resolve(watcher.disconnect());
            });
            watcher.observe(main, { attributes: true });
            location.replace(`#scenario=${name}`);
          });
          for (const { id } of document.querySelectorAll(".result"))
            outcomes[`${name} ${id}`] = main.querySelector(`#${id} .verdict`)?.classList[1];
        }
        return outcomes;
      };
      const { page } = await open(t);
      Object.assign(shown, await page.evaluate(visit, names.slice(start, start + 150)));
    }
    const wrong = cases.filter(({ name, profile, outcome }) => {
      const verdict = shown[`${name} ${profile}`];
      return outcome ? verdict !== outcome : !["applied", "refused"].includes(verdict);
    });
    assert.ok(names.length > 400);
    assert.deepEqual(
      wrong.map(({ name, profile }) => `${name} ${profile}`),
      [],
    );
  });
}

export function testScenarios(open) {
  test("scenarios are searched by name, description and rule", async (t) => {
    const playground = await open(t);
    for (const query of ["215_two", "Lines fit in TWO", "safe.ambiguity"]) {
      await playground.page.click("#browse");
      await playground.page.keyboard.type(query);
      const found = await playground.texts("dialog strong");
      assert.ok(found.includes("215_two_places") && !found.includes("244_crlf_file"), query);
      await playground.page.click("dialog .close");
    }
  });

  test("a scenario that cannot run here says why, in the list and by its address", async (t) => {
    const { name } = corpus.skipped.find(({ reason }) => reason.includes("FIFO"));
    const playground = await open(t, `#scenario=${name}`);
    assert.match(await playground.text("#description"), /cannot run here: it needs a FIFO/);
    await playground.choose(name);
    assert.match(await playground.text("dialog button:disabled em"), /needs a FIFO/);
    const unknown = await open(t, "#scenario=none");
    assert.match(await unknown.text("#description"), /does not exist/);
  });
}
