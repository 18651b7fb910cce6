/** The conformance suite as data, for testing any implementation of the format. */

import data from "#corpus";

interface Named {
  name: string;
  profile: "safe" | "codex";
  description: string;
  /** Keys of `Corpus.rules`. */
  rules: string[];
}

/** A patch, and the files before and after it by relative path. */
export interface Case extends Named {
  patch: string;
  files: Record<string, string>;
  outcome: "applied" | "refused";
  expected: Record<string, string>;
}

/** A string replacement, or a file's whole text. */
export type Edit =
  | { op: "replace"; path: string; old: string; new: string; all?: boolean; count?: number }
  | { op: "write"; path: string; content: string };

/** Edits that are applied as one commit, and the files before and after them by relative path. */
export interface EditCase extends Omit<Case, "patch"> {
  profile: "safe";
  edits: Edit[];
}

/** One text and its hunks, for a function such as `applyDiff`. */
export interface DiffCase extends Named {
  text: string;
  diff: string;
  /** `null` if the hunks must be refused. */
  expected: string | null;
}

export interface Corpus {
  format: 1;
  /** What the specification says in each rule. */
  rules: Record<string, string>;
  cases: Case[];
  /** Cases with a file that is not UTF-8. All their contents are hexadecimal. */
  byte_cases: Case[];
  diff_cases: DiffCase[];
  /** The scenarios with a patch that need a disk. */
  skipped: (Named & { reason: string })[];
  edit_cases: EditCase[];
  /** Edit cases with a file that is not UTF-8. `files` and `expected` are hexadecimal. */
  edit_byte_cases: EditCase[];
  /** The scenarios with edits that need a disk. */
  edit_skipped: (Named & { reason: string })[];
  invocations: {
    name: string;
    rules: string[];
    argv: string[];
    verdict: Record<string, string | null>;
  }[];
}

/** What `v4a-conformance export --json` writes. */
export const corpus = data as Corpus;
