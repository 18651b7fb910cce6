import type { File, Note, Outcome } from "./generated/apply.js";
import { camelCased } from "./keys.js";
import { call, callOffLoop, dispose, encode, owners, weigh } from "./native.js";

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
  callId: string | null;
  bytes: number;
}

/** An approver's refusal of a plan. The model is told the reason. */
export class Rejection {
  constructor(readonly reason: string) {}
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

  /** The ID of the tool call that asked for it, if one did. */
  declare readonly callId?: string;

  /** Only a session makes plans. */
  private constructor() {}

  /** @internal */
  static of({ id, paths, outcome, callId, bytes }: KeptPlan): Plan {
    const { diff, diffBase64, files, notes, message } = camelCased<Outcome>(outcome);
    const plan = Object.assign(
      new Plan(),
      { paths, diff, files, notes, message },
      diffBase64 ? { diffBase64 } : {},
      callId === null ? {} : { callId },
    );
    ids.set(plan, id);
    owners.register(plan, id);
    weigh(id, bytes);
    return plan;
  }

  /** The plan of some files and hunks: `["a.ts", ["b.ts", 2]]`. The model is told what was left out. */
  only(choices: readonly Choice[]): Plan {
    return Plan.of(call<KeptPlan>({ use: [idOf(this), { only: JSON.stringify(choices) }] }).value);
  }

  /** The bytes that a commit would leave in a file of the plan; `null` if it goes. */
  content(path: string): Uint8Array | null {
    const { value, data } = call<boolean>({ use: [idOf(this), { content: path }] });
    return value ? data : null;
  }

  /** The plan that writes this to one of its files instead. The model is shown the difference. */
  amend(path: string, content: string | Uint8Array): Plan {
    const request = { use: [idOf(this), { amend: path }] };
    return Plan.of(call<KeptPlan>(request, encode(content, "the content")).value);
  }

  /** The same plan, with a note for the model. */
  withNote(note: string): Plan {
    return Plan.of(call<KeptPlan>({ use: [idOf(this), { withNote: note }] }).value);
  }

  /** The edits that take each file's text to what a commit would write, made off the event loop. */
  async textEditsAsync(): Promise<FileEdits[]> {
    return camelCased((await callOffLoop({ use: [idOf(this), "textEdits"] })).value);
  }

  /** As `textEditsAsync`, but it blocks. */
  textEdits(): FileEdits[] {
    return camelCased(call({ use: [idOf(this), "textEdits"] }).value);
  }

  /** Frees the files' contents now. The garbage collector does so too, in time. */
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
