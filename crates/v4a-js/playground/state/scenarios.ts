/** The corpus, with one entry for each scenario and not for each of its profiles. */

import { corpus } from "../../js/conformance.js";
import { type Case, patchCase } from "./case.js";

export interface Scenario {
  name: string;
  description: string;
  rules: string[];
  /** Absent if it cannot run here. */
  case?: Case;
  /** Why it cannot. */
  obstacle?: string;
}

export const SCENARIOS: ReadonlyMap<string, Scenario> = gather();

function gather(): Map<string, Scenario> {
  const runnable = corpus.cases.map((each) => {
    if (typeof each.patch !== "string")
      return [each, { obstacle: "it has a list of edits in place of a patch" }] as const;
    const files = Object.entries(each.files).map(([path, text]) => ({ path, text }));
    return [each, { case: patchCase(files, each.patch) }] as const;
  });
  const records = [
    ...corpus.skipped.map((each) => [each, { obstacle: each.reason }] as const),
    ...corpus.byte_cases.map((each) => [each, { obstacle: "a file is not UTF-8" }] as const),
    // Last, since input that one profile can run on is whole.
    ...runnable,
  ].sort(([one], [other]) => one.name.localeCompare(other.name, "en"));
  const scenarios = new Map<string, Scenario>();
  for (const [{ name, description, rules }, input] of records) {
    const allRules = [...new Set([...(scenarios.get(name)?.rules ?? []), ...rules])];
    scenarios.set(name, { name, description, rules: allRules, ...input });
  }
  return scenarios;
}

/** Those that have every word of the query in their name, description or rules; runnable ones first. */
export function search(query: string): Scenario[] {
  const words = query.toLowerCase().split(/\s+/);
  const found = [...SCENARIOS.values()].filter(({ name, description, rules }) => {
    const text = [name, description, ...rules].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return found.sort((one, other) => Number(!one.case) - Number(!other.case));
}
