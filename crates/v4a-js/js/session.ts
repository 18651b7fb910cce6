/** Plan, approve, commit, undo: on disk, or on any host. */

import type { Edit } from "./edits.js";
import type { Outcome } from "./generated/apply.js";
import type { Patch } from "./generated/parse.js";
import type { Approver, Host } from "./host.js";
import { Job, type Surroundings } from "./job.js";
import { camelCased, snakeCased } from "./keys.js";
import { call, callOffLoop, decode, owners, wellFormed, whyNoDisk } from "./native.js";
import { type ApplyOptions, checkOptions, settings } from "./options.js";
import { type KeptPlan, Plan, Rejection, idOf } from "./plan.js";
import { isOtherCommand } from "./tools.js";
import { Turns } from "./turns.js";

const COMMON_OPTIONS = [
  "profile",
  "overwrite",
  "encoding",
  "approve",
  "historyBytes",
  "deny",
  "guardReads",
];

/** A patch, or what `replace` and `write` make, alone or several as one commit. */
export type Edits = string | Patch | Edit | readonly Edit[];

/** A moment in a session's history. */
export type Checkpoint = number;

interface CommonOptions extends ApplyOptions {
  /** Gets each plan, and gives `true`, `false`, a `Rejection`, or a plan made from it. */
  approve?: Approver | undefined;
  /** Paths that are neither read nor written, in the syntax of `.gitignore`. */
  deny?: readonly string[] | undefined;
  /** Refuses an edit that quotes nothing of a file, unless the file is as it was last seen. */
  guardReads?: boolean | undefined;
  /** How much old and new content is kept for `undo`; 64 MiB by default. The last commit always is. */
  historyBytes?: number | undefined;
}

export interface SessionOptions extends CommonOptions {
  /** The root of each `*** Environment ID:`. */
  environments?: Readonly<Record<string, string>> | undefined;
  /** Makes each commit survive a power failure. */
  sync?: boolean | undefined;
}

export interface AsyncSessionOptions extends CommonOptions {
  /** The absolute path by which patches may name the host's directory. Without it none is taken. */
  root?: string | undefined;
  /** How many independent calls may go to the host together; 1 by default. */
  concurrency?: number | undefined;
}

export interface CallOptions {
  /** Stops the call. A commit then rolls back, and fails with the code `cancelled`. */
  signal?: AbortSignal | undefined;
}

export interface PatchOptions extends CallOptions {
  /** The directory that the patch's paths start from. */
  workdir?: string | undefined;
}

export interface UndoOptions extends CallOptions {
  /** Undoes all commits since this, and not just the last one. */
  to?: Checkpoint | undefined;
  /** Keeps later edits to other lines. */
  merge?: boolean | undefined;
}

export interface DiffOptions {
  /** Leaves out the commits before this. */
  since?: Checkpoint | undefined;
}

/** A patch that was applied or undone, with the change in git's format. */
export interface Result extends Outcome {
  diff: string;
}

/**
 * What `Session` and `AsyncSession` both do. Calls take turns, in the order made. While one awaits
 * approval, only `plan` and `diff` go ahead, so that the approver can use them.
 */
export abstract class BaseSession {
  private readonly id: number;
  private readonly around: Surroundings;
  private readonly writers = new Turns();

  protected constructor(place: object, options: CommonOptions, host?: Host) {
    checkOptions(options, [
      ...COMMON_OPTIONS,
      ...(host ? ["root", "concurrency"] : ["environments", "sync"]),
    ]);
    this.id = call<number>({ newSession: [place, settings(options)] }).value;
    this.around = { host, approve: options.approve, turns: new Turns() };
    owners.register(this, this.id);
  }

  /** Works out what a patch would do, and writes nothing. */
  async plan(patch: Edits, options: PatchOptions = {}): Promise<Plan> {
    return Plan.of(
      (await this.job({ plan: order(patch, options) }, options.signal).finish()) as KeptPlan,
    );
  }

  /** Commits a plan, or refuses it whole if any of its files has changed since. */
  async commit(plan: Plan | Rejection, options: CallOptions = {}): Promise<Result> {
    const task = plan instanceof Rejection ? { reject: plan.reason } : { commit: idOf(plan) };
    return camelCased(await this.run(task, options));
  }

  /** Plans and commits a patch. */
  async apply(patch: Edits, options: PatchOptions = {}): Promise<Result> {
    return camelCased(await this.run({ apply: order(patch, options) }, { signal: options.signal }));
  }

  /** Undoes the last commit, or all since a checkpoint. It undoes all or nothing. */
  async undo(options: UndoOptions = {}): Promise<Result> {
    checkOptions(options, ["to", "merge", "signal"]);
    const { to, merge = false, signal } = options;
    return camelCased(await this.run({ undo: [to, merge] }, { signal }));
  }

  /** Takes note that the model has seen this file as it is now. */
  async markRead(path: string, options: PatchOptions = {}): Promise<void> {
    checkOptions(options, ["workdir", "signal"]);
    await this.job({ markRead: [path, options.workdir ?? ""] }, options.signal).finish();
  }

  /** This moment, such as the start of a turn, for `diff` and `undo`. */
  async checkpoint(): Promise<Checkpoint> {
    return (
      await this.around.turns.take(() => callOffLoop<Checkpoint>({ use: [this.id, "checkpoint"] }))
    ).value;
  }

  /** The net difference of all commits, in git's format. Bytes that are not UTF-8 show as U+FFFD. */
  async diff(options: DiffOptions = {}): Promise<string> {
    return decode(await this.diffBytes(options));
  }

  /** As `diff`, byte for byte. */
  async diffBytes(options: DiffOptions = {}): Promise<Uint8Array> {
    checkOptions(options, ["since"]);
    const request = { use: [this.id, { diff: options.since ?? null }] };
    return (await this.around.turns.take(() => callOffLoop(request))).data.slice();
  }

  /** Answers a tool call with the item that its API expects. A refusal is a reply too. */
  async handle<Reply = Record<string, unknown>>(
    toolCall: object,
    options: CallOptions = {},
  ): Promise<Reply> {
    return (await this.run({ call: JSON.stringify(toolCall) ?? "null" }, options)) as Reply;
  }

  /** Answers a shell command if it calls `apply_patch`; `null` if it does not. */
  async handleArgv<Reply = Record<string, unknown>>(
    callId: string,
    argv: readonly string[],
    options: CallOptions = {},
  ): Promise<Reply | null> {
    if (isOtherCommand(argv)) return null;
    return (await this.run({ command: [callId, argv] }, options)) as Reply | null;
  }

  private run(task: unknown, options: CallOptions): Promise<unknown> {
    checkOptions(options, ["signal"]);
    const job = this.job(task, options.signal);
    return this.around.approve
      ? this.writers.take(() => job.finish(), options.signal)
      : job.finish();
  }

  private job(task: unknown, signal: AbortSignal | undefined): Job {
    return new Job(call<number>({ use: [this.id, task] }).value, this.around, signal);
  }
}

/** Patches the directory `root`, off the event loop, and remembers its commits. It needs the addon. */
export class Session extends BaseSession {
  constructor(root: string = ".", options: SessionOptions = {}) {
    const reason = whyNoDisk();
    if (reason) {
      throw new Error(
        `Session needs v4a's native addon to write files safely, but ${reason}. ` +
          'Under Next.js, set serverExternalPackages: ["v4a"] in its configuration. ' +
          "AsyncSession, applyInMemory and applyDiff work without it.",
      );
    }
    super({ disk: [root, options.environments ?? {}] }, options);
  }
}

/**
 * As `Session`, for files that `host` reads and writes.
 *
 * Files are checked by content before the first write. If a write fails, the earlier ones are
 * rolled back.
 */
export class AsyncSession extends BaseSession {
  constructor(host: Host, options: AsyncSessionOptions = {}) {
    if (
      !(["read", "write", "remove"] as const).every((name) => typeof host?.[name] === "function")
    ) {
      throw new TypeError("a host needs the methods read, write and remove");
    }
    super({ host: options.root ?? null }, options, host);
  }
}

function order(patch: Edits, options: PatchOptions): unknown[] {
  checkOptions(options, ["workdir", "signal"]);
  const workdir = options.workdir ?? "";
  if (typeof patch === "string") return [wellFormed(patch, "the patch"), false, workdir];
  const edits = [patch].flat();
  const parsed = edits.every((it) => "op" in Object(it)) ? { operations: edits } : (patch as Patch);
  if (!Array.isArray(parsed?.operations))
    throw new TypeError("a patch must be a string, or what parse, replace or write returns");
  return [JSON.stringify(snakeCased(parsed)), true, workdir];
}
