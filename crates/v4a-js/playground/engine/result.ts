/** What one profile makes of a case. */

import type { Outcome, Profile } from "../../js/index.js";
import type { Span } from "./spans.js";

export interface Ran {
  outcome: Outcome;
  /** Each file that differs afterwards, by its path from the root. */
  changes: Change[];
  /** The directories that are left empty. */
  emptyDirectories: string[];
}

export interface Change {
  path: string;
  before: string | undefined;
  after: string | undefined;
  /** The changed lines, in order. Empty if the file is shown without marks. */
  spans: Span[];
}

export type Results = Record<Profile, Ran>;

export const PROFILES = ["safe", "codex"] as const;
