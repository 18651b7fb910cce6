import type { File, Outcome, Problem } from "./generated/apply.js";

/** A patch that was refused. Its message is the text for the model. */
export class PatchError extends Error {
  override name = "PatchError";
  /** The stable name of the first problem. */
  readonly code: string;
  /** Everything that is wrong; never empty. */
  readonly problems: Problem[];
  /** The changes that were made all the same. */
  readonly committed: File[];
  /** False if a file is in an unknown state; else `committed` is all that changed. */
  readonly exact: boolean;
  /** From `applyInMemory`, all files afterwards. Only the `codex` profile can have changed any. */
  declare contents?: Record<string, string | Uint8Array>;

  constructor(outcome: Outcome) {
    super(outcome.message);
    this.code = outcome.errors[0]?.code ?? "";
    this.problems = outcome.errors;
    this.committed = outcome.committed;
    this.exact = outcome.exact;
  }
}

/** The format cannot express the difference between two sets of files. */
export class DiffError extends Error {
  override name = "DiffError";
}
