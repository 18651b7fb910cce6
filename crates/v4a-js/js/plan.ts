import type { File, Note, Outcome } from "./generated/apply.js";
import { camelCased } from "./keys.js";
import { call, dispose, owners } from "./native.js";

/** A file, or a file and the number of one of its hunks, from 1. */
export type Choice = string | readonly [path: string, hunk: number];

/** LSP's `Position`: both count from 0, and `character` in UTF-16 code units. */
export interface Position {
  line: number;
  character: number;
}

/** LSP's `TextEdit`. */
export interface TextEdit {
  range: { start: Position; end: Position };
  newText: string;
}

/** What a plan does to one file. A new one has no `oldPath`, a deleted one no `newPath`. */
export interface FileEdits {
  oldPath: string | null;
  newPath: string | null;
  edits: TextEdit[];
}

/** @internal */
export interface KeptPlan {
  id: number;
  paths: string[];
  outcome: unknown;
}

/** A number means nothing to another thread, so a copy of a plan must not have it. */
const ids = new WeakMap<Plan, number>();

/** What a patch would do. A copy of it can be read, but not narrowed or committed. */
export class Plan {
  /** Every path that a commit would touch: absolute on disk, relative on a host. */
  declare readonly paths: string[];
  /** The change in git's format. */
  declare readonly diff: string;
  /** The diff's exact bytes, only if they are not UTF-8. */
  declare readonly diffBase64?: string;
  /** What each operation does. */
  declare readonly files: File[];
  /** The liberties taken. */
  declare readonly notes: Note[];
  /** The summary of a dry run. */
  declare readonly message: string;

  /** Only a session makes plans. */
  private constructor() {}

  /** @internal */
  static of({ id, paths, outcome }: KeptPlan): Plan {
    const { diff, diffBase64, files, notes, message } = camelCased<Outcome>(outcome);
    const plan = Object.assign(
      new Plan(),
      { paths, diff, files, notes, message },
      diffBase64 ? { diffBase64 } : {},
    );
    ids.set(plan, id);
    owners.register(plan, id);
    return plan;
  }

  /** The plan of some files and hunks: `["a.ts", ["b.ts", 2]]`. Each hunk stays where this plan has it. */
  only(choices: readonly Choice[]): Plan {
    return Plan.of(call<KeptPlan>({ use: [idOf(this), { only: JSON.stringify(choices) }] }).value);
  }

  /** The edits that take each file's text to what a commit would write. */
  textEdits(): FileEdits[] {
    return camelCased(call({ use: [idOf(this), "textEdits"] }).value);
  }

  /** Frees the files' contents now. The garbage collector does so too, but does not know their size. */
  dispose(): void {
    dispose(idOf(this));
  }
}

/** @internal */
export function idOf(plan: Plan): number {
  const id = ids.get(plan);
  if (id === undefined)
    throw new TypeError(
      "this is not a plan that a session of this thread made; plan the patch again",
    );
  return id;
}
