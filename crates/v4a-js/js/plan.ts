import type { File, Note } from "./generated/apply.js";
import type { PlanRequest, TextEdit } from "./generated/session.js";
import { camelCased } from "./keys.js";
import {
  call,
  callOffLoop,
  dispose,
  encode,
  owners,
  weigh,
  wellFormed,
  written,
} from "./native.js";
import { type Output, responseOf, withDiff } from "./output.js";

/** A file, or a file and the number of one of its hunks, from 1. */
export type Choice = string | readonly [path: string, hunk: number];

/** What a plan does to one file. A new one has no `oldPath`, a deleted one no `newPath`. */
export interface FileEdits {
  oldPath: string | null;
  newPath: string | null;
  edits: TextEdit[];
}

/** Some lines of a file and those that take their place, without endings. Lines count from 1. */
export interface LineChange {
  oldStart: number;
  removed: string[];
  newStart: number;
  added: string[];
}

/** A file's decoded text before and after a commit. A side is `null` if there is no file. */
export interface FileChange {
  oldPath: string | null;
  newPath: string | null;
  before: string | null;
  after: string | null;
  lines: LineChange[];
}

const SUMMARY_FIELDS = ["paths", "diff", "files", "notes", "message"] as const;
const OPTIONAL_FIELDS = ["diffBase64", "callId"] as const;
type Summary = Pick<Plan, (typeof SUMMARY_FIELDS | typeof OPTIONAL_FIELDS)[number]>;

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
  /** The repairs that were made to the edit. */
  declare readonly notes: Note[];
  /** The summary of a dry run. */
  declare readonly message: string;

  /** The ID of the tool call that asked for it, if one did. */
  declare readonly callId?: string;

  /** Only a session makes plans. */
  private constructor() {}

  /** @internal */
  static of(id: number): Plan {
    const plan = Plan.empty(id);
    const [summary, contentBytes] = summaryOf(plan);
    weigh(id, contentBytes);
    return Object.assign(plan, summary);
  }

  private static empty(id: number): Plan {
    const plan = new Plan();
    ids.set(plan, id);
    owners.register(plan, id);
    return plan;
  }

  /** A reviewer may amend thousands of files one by one, so the fields are made on first use. */
  private derive(request: PlanRequest, bytes?: Uint8Array): Plan {
    const plan = Plan.empty(ask(this, request, bytes).value.plan as number);
    let summary: Summary | undefined;
    for (const name of [...SUMMARY_FIELDS, ...OPTIONAL_FIELDS]) {
      const get = (): unknown => (summary ??= summaryOf(plan)[0])[name];
      Object.defineProperty(plan, name, { get, enumerable: true });
    }
    return plan;
  }

  /** The plan of some files and hunks: `["a.ts", ["b.ts", 2]]`. The model is told what was left out. */
  only(choices: readonly Choice[]): Plan {
    return this.derive({ only: choices });
  }

  /** The bytes that a commit would leave in a file of the plan; `null` if it goes. */
  content(path: string): Uint8Array | null {
    const output = ask(this, { content: path });
    return responseOf(output, "bytes").exists ? output.data : null;
  }

  /**
   * The plan that writes this to one of its files instead. Text keeps the file's encoding, BOM and
   * line endings; bytes are written as they are. The model is shown the difference.
   */
  amend(path: string, content: string | Uint8Array): Plan {
    if (typeof content !== "string") {
      return this.derive({ amend_bytes: path }, encode(content, "the content"));
    }
    return this.derive({ amend_text: { path, text: wellFormed(content, "the content") } });
  }

  /** The same plan, with a note for the model. */
  withNote(note: string): Plan {
    return this.derive({ with_note: note });
  }

  /** The edits that take each file's text to what a commit would write, made off the event loop. */
  async textEditsAsync(): Promise<FileEdits[]> {
    const output: Output = await callOffLoop({ use: [idOf(this), { ask: written("text_edits") }] });
    return camelCased(responseOf(output, "text_edits").files);
  }

  /** As `textEditsAsync`, but it blocks. */
  textEdits(): FileEdits[] {
    return camelCased(responseOf(ask(this, "text_edits"), "text_edits").files);
  }

  /** Each file's text before and after, and its changed lines. */
  fileChanges(): FileChange[] {
    return camelCased(responseOf(ask(this, "file_changes"), "file_changes").files);
  }

  /** Frees the files' contents now. The garbage collector does so too, in time. */
  dispose(): void {
    dispose(idOf(this));
  }
}

function ask(plan: Plan, request: PlanRequest, bytes?: Uint8Array): Output {
  return call({ use: [idOf(plan), { ask: written(request) }] }, bytes);
}

/** The plan's fields, and how many bytes of content it holds. */
function summaryOf(plan: Plan): [Summary, number] {
  const output = ask(plan, "summary");
  const response = responseOf(output, "summary");
  const { diff, diffBase64, files, notes, message } = withDiff(response.outcome, output.data);
  const summary = {
    paths: response.paths,
    diff,
    files,
    notes,
    message,
    ...(diffBase64 ? { diffBase64 } : {}),
    ...(response.call_id === null ? {} : { callId: response.call_id }),
  };
  return [summary, response.content_bytes];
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
