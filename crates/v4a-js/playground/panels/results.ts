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

  /** Runs a case without showing it, whatever the user types meanwhile. `undefined` if it cannot. */
  async resultsOf(entered: Case): Promise<Results | undefined> {
    if (obstacleOf(entered)) return undefined;
    return this.engine.run(entered, () => true).catch(() => undefined);
  }

  async show(entered: Case): Promise<void> {
    this.latest = entered;
    const isLatest = (): boolean => this.latest === entered;
    const obstacle = obstacleOf(entered);
    if (obstacle) {
      for (const profile of PROFILES) this.panels[profile].clear();
      return conclude(obstacle);
    }
    find("main").ariaBusy = "true";
    try {
      const results = await this.engine.run(entered, isLatest);
      if (!results || !isLatest()) return;
      this.panels.safe.show(results.safe);
      this.panels.codex.show(results.codex, remarkOnCodex(entered));
      const difference = differenceOf(results);
      conclude(
        difference ? `The profiles differ: ${difference}.` : agreement(results),
        !!difference,
      );
    } catch (error) {
      if (!isLatest()) return;
      for (const profile of PROFILES) this.panels[profile].showFailure(error);
      conclude("There is no result.");
    }
  }
}

function obstacleOf({ files, edit }: Case): string | undefined {
  if (pathFaults(files).some((fault) => fault?.stopsRun))
    return "Correct the paths that are flagged to see the results.";
  const missing = edit.kind === "patch" ? "a patch" : "the old and the new text";
  return isEmpty(edit) ? `Enter ${missing} to see the results.` : undefined;
}

function remarkOnCodex({ edit }: Case): string | undefined {
  if (edit.kind !== "patch" || !edit.patch.startsWith("\ufeff")) return undefined;
  return (
    "The patch starts with a byte order mark (BOM). Here codex follows the apply_patch program, " +
    "which keeps the mark. The command “v4a apply” drops it first, under either profile."
  );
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
