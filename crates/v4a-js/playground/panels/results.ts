/** Keeps both results, and the line that compares them, true to the case shown. */

import { find } from "../dom.js";
import { Engine } from "../engine/engine.js";
import { PROFILES, type Ran, type Results } from "../engine/result.js";
import { type Case, isEmpty } from "../state/case.js";
import { pathFaults } from "../state/paths.js";
import { ResultPanel } from "./result.js";

export class ResultsPanel {
  private readonly engine = new Engine();
  private readonly panels = { safe: new ResultPanel("safe"), codex: new ResultPanel("codex") };
  private latest: Case | undefined;

  /** Gives the results, unless there are none or a later case has taken this one's place. */
  async show(entered: Case): Promise<Results | undefined> {
    this.latest = entered;
    const isLatest = (): boolean => this.latest === entered;
    const obstacle = obstacleOf(entered);
    if (obstacle) {
      for (const profile of PROFILES) this.panels[profile].clear();
      return void conclude(obstacle);
    }
    find("main").ariaBusy = "true";
    try {
      const results = await this.engine.run(entered, isLatest);
      if (!results || !isLatest()) return undefined;
      for (const profile of PROFILES) this.panels[profile].show(results[profile]);
      const difference = differenceOf(results);
      conclude(
        difference ? `The profiles differ: ${difference}.` : agreement(results),
        !!difference,
      );
      return results;
    } catch (error) {
      if (!isLatest()) return undefined;
      for (const profile of PROFILES) this.panels[profile].showFailure(error);
      return void conclude("There is no result.");
    }
  }
}

function obstacleOf({ files, edit }: Case): string | undefined {
  if (pathFaults(files).some((fault) => fault?.stopsRun))
    return "Correct the paths that are flagged to see the results.";
  const missing = edit.kind === "patch" ? "a patch" : "the old and the new text";
  return isEmpty(edit) ? `Enter ${missing} to see the results.` : undefined;
}

function differenceOf({ safe, codex }: Results): string | undefined {
  const verb = ({ outcome }: Ran): string => (outcome.ok ? "applies" : "refuses");
  if (safe.outcome.ok !== codex.outcome.ok)
    return `safe ${verb(safe)} it, and codex ${verb(codex)} it`;
  const leaveTheSame =
    safe.changes.length === codex.changes.length &&
    safe.changes.every(({ path, after }, index) => {
      const other = codex.changes[index];
      return path === other?.path && after === other.after;
    });
  if (leaveTheSame) return undefined;
  return `both ${safe.outcome.ok ? "apply" : "refuse"} it, but they leave different files`;
}

function agreement({ safe }: Results): string {
  return `The profiles agree: both ${safe.outcome.ok ? "apply" : "refuse"} it, and leave the same files.`;
}

function conclude(words: string, differ = false): void {
  const comparison = find("#comparison");
  if (comparison.textContent !== words) comparison.textContent = words;
  comparison.classList.toggle("differ", differ);
  find("main").ariaBusy = "false";
}
