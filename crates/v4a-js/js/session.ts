/** Plan, approve, commit, undo: on disk, or on any host. */

import { type Edit, insert } from "./edits.js";
import type { Outcome } from "./generated/apply.js";
import type { Patch } from "./generated/parse.js";
import type { EditInput, JobRequest, SessionRequest, Task } from "./generated/session.js";
import type { Approver, Host } from "./host.js";
import { Job, type Surroundings } from "./job.js";
import { snakeCased } from "./keys.js";
import { call, decode, encode, owners, wellFormed, whyNoDisk, written } from "./native.js";
import { type ApplyOptions, checkOptions, settings } from "./options.js";
import { type Output, responseOf, withDiff } from "./output.js";
import { Plan, Rejection, idOf } from "./plan.js";
import { unfinishedText } from "./syntax.js";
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
  "showLines",
];

/** A patch, or edits such as `replace` and `write` make, alone or several as one commit. */
export type Edits = string | Patch | Edit | readonly Edit[];

/** A moment in a session's history. */
export type Checkpoint = number;

interface CommonOptions extends ApplyOptions {
  /** Gets each plan, and gives `true`, `false`, a `Rejection`, or a plan made from it. */
  approve?: Approver | undefined;
  /** Paths that are neither read nor written, in the syntax of `.gitignore`. */
  deny?: readonly string[] | undefined;
  /** Refuses an edit that quotes nothing of a file, unless the model has seen the file. */
  guardReads?: boolean | undefined;
  /** Shows the edited lines, with their numbers, after each summary. */
  showLines?: boolean | undefined;
  /** How much old and new content is kept for `undo`; 64 MiB by default. The last commit always is. */
  historyBytes?: number | undefined;
}

export interface SessionOptions extends CommonOptions {
  /** The root of each `*** Environment ID:`. */
  environments?: Readonly<Record<string, string>> | undefined;
  /** Further directories that absolute paths may reach. */
  roots?: readonly string[] | undefined;
  /** Makes each commit survive a power failure. */
  sync?: boolean | undefined;
  /** Flushes nothing, for a scratch tree: a power failure may leave an edited file empty. */
  noSync?: boolean | undefined;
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

export interface HandleOptions extends CallOptions {
  /** Takes the place of the session's approver for this call. */
  approve?: Approver | undefined;
  /** The plan's `callId`, in place of a tool call's own ID. */
  callId?: string | undefined;
}

export interface EditOptions extends PatchOptions, HandleOptions {}

export interface ReadOptions extends PatchOptions {
  /** The first and the last line, counted from 1. A last line of -1 means the end of the file. */
  lines?: readonly [first: number, last: number] | undefined;
}

export interface ViewOptions extends ReadOptions {
  /** Cuts the view after about this many characters. */
  maxCharacters?: number | undefined;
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

/** What a task is about: the ID of a plan, or the JSON of a tool call. */
interface Subject {
  plan?: number;
  json?: Uint8Array;
}

/**
 * What `Session` and `AsyncSession` both do. Calls take turns, in the order made. While one awaits
 * approval, only those that read go ahead, so that the approver can use them.
 */
export abstract class BaseSession {
  private readonly id: number;
  private readonly around: Surroundings;
  /** Every call passes through these in the order made. */
  private readonly arrivals = new Turns();
  private readonly writers = new Turns();
  /** How many calls may wait for an approval, their own or an earlier call's. */
  private reviews = 0;

  protected constructor(place: object, options: CommonOptions, host?: Host) {
    checkOptions(options, [
      ...COMMON_OPTIONS,
      ...(host ? ["root", "concurrency"] : ["roots", "environments", "sync", "noSync"]),
    ]);
    this.id = call<number>({ newSession: [place, settings(options)] }).value;
    this.around = { host, approve: options.approve, turns: new Turns() };
    owners.register(this, this.id);
  }

  /** Works out what an edit would do, and writes nothing. */
  async plan(patch: Edits, options: Omit<EditOptions, "approve"> = {}): Promise<Plan> {
    checkOptions(options, ["workdir", "callId", "signal"]);
    const workdir = options.workdir ?? "";
    const output = await this.read({ type: "v4a.plan", edit: editInput(patch), workdir }, options);
    return Plan.of(output.value.plan as number);
  }

  /** Commits a plan, or refuses it whole if any of its files has changed since. */
  async commit(plan: Plan | Rejection, options: CallOptions = {}): Promise<Result> {
    checkOptions(options, ["signal"]);
    const reject = plan instanceof Rejection ? plan.reason : null;
    const subject = plan instanceof Rejection ? {} : { plan: idOf(plan) };
    const request: SessionRequest = { type: "v4a.commit", reject };
    return resultOf(await this.write({ request }, options, subject));
  }

  /** Plans and commits an edit. */
  async apply(patch: Edits, options: EditOptions = {}): Promise<Result> {
    checkOptions(options, ["workdir", "approve", "callId", "signal"]);
    const workdir = options.workdir ?? "";
    const request: SessionRequest = { type: "v4a.apply", edit: editInput(patch), workdir };
    return resultOf(await this.write({ request }, options));
  }

  /** Inserts whole lines below the line with this number, or for 0 at the top. */
  async insert(
    path: string,
    after: number,
    text: string,
    options: EditOptions = {},
  ): Promise<Result> {
    return this.apply(insert(path, after, text), options);
  }

  /** A file's numbered lines, or a directory's listing. The lines shown count as seen. */
  async view(path: string, options: ViewOptions = {}): Promise<string> {
    checkOptions(options, ["lines", "maxCharacters", "workdir", "signal"]);
    const request: SessionRequest = {
      type: "v4a.view",
      path,
      lines: options.lines ? [...options.lines] : null,
      max_characters: options.maxCharacters ?? null,
      workdir: options.workdir ?? "",
    };
    return responseOf(await this.read(request, options), "text").text;
  }

  /** Undoes the last commit, or all since a checkpoint. It undoes all or nothing. */
  async undo(options: UndoOptions = {}): Promise<Result> {
    checkOptions(options, ["to", "merge", "signal"]);
    const { to = null, merge = false } = options;
    return resultOf(await this.write({ request: { type: "v4a.undo", to, merge } }, options));
  }

  /** Takes note that the model has seen this file as it is now, or some of its lines. */
  async markRead(path: string, options: ReadOptions = {}): Promise<void> {
    checkOptions(options, ["lines", "workdir", "signal"]);
    const request: SessionRequest = {
      type: "v4a.mark_read",
      path,
      lines: options.lines ? [...options.lines] : null,
      workdir: options.workdir ?? "",
    };
    await this.read(request, options);
  }

  /** The moment after all earlier calls, such as the start of a turn, for `diff` and `undo`. */
  async checkpoint(): Promise<Checkpoint> {
    const output = await this.write({ request: { type: "v4a.checkpoint" } }, {});
    return responseOf(output, "checkpoint").checkpoint;
  }

  /** The net difference of all commits, in git's format. Bytes that are not UTF-8 show as U+FFFD. */
  async diff(options: DiffOptions = {}): Promise<string> {
    return decode(await this.diffBytes(options));
  }

  /** As `diff`, byte for byte. */
  async diffBytes(options: DiffOptions = {}): Promise<Uint8Array> {
    checkOptions(options, ["since"]);
    const output = await this.read({ type: "v4a.diff", since: options.since ?? null }, {});
    return output.data.slice();
  }

  /** Answers a tool call with the item that its API expects. A refusal is a reply too. */
  async handle<Reply = Record<string, unknown>>(
    toolCall: object,
    options: HandleOptions = {},
  ): Promise<Reply> {
    checkOptions(options, ["approve", "callId", "signal"]);
    const json = encode(JSON.stringify(toolCall) ?? "null", "the call");
    const output = await this.write("call", options, { json });
    return responseOf(output, "reply").message as Reply;
  }

  /** Answers a shell command if it calls `apply_patch`; `null` if it does not. */
  async handleArgv<Reply = Record<string, unknown>>(
    callId: string,
    argv: readonly string[],
    options: Omit<HandleOptions, "callId"> = {},
  ): Promise<Reply | null> {
    checkOptions(options, ["approve", "signal"]);
    if (isOtherCommand(argv)) return null;
    const output = await this.write({ argv: [...argv] }, { ...options, callId });
    return responseOf(output, "reply").message as Reply | null;
  }

  /** It goes ahead of a call that awaits approval, but of no other. */
  private async read(request: SessionRequest, options: HandleOptions): Promise<Output> {
    const job = this.job({ request }, options, undefined, {});
    return this.arrivals.take(() => job.finish(), options.signal);
  }

  /** It keeps its place among the calls that write, even while it awaits approval. */
  private write(task: Task, options: HandleOptions, subject: Subject = {}): Promise<Output> {
    const approve = options.approve ?? this.around.approve ?? undefined;
    const job = this.job(task, options, approve, subject);
    const enqueue = (): Promise<Output> => this.writers.take(() => job.finish(), options.signal);
    if (!approve && this.reviews === 0) return this.arrivals.take(enqueue, options.signal);
    this.reviews += 1;
    // The result is wrapped, so that later reads need not wait for it.
    const queued = this.arrivals.take(() => Promise.resolve([enqueue()] as const), options.signal);
    return queued.then(([output]) => output).finally(() => (this.reviews -= 1));
  }

  private job(
    task: Task,
    options: HandleOptions,
    approve: Approver | undefined,
    { plan, json }: Subject,
  ): Job {
    const request: JobRequest = { task, call_id: options.callId ?? null, review: Boolean(approve) };
    const id = call<number>(
      { use: [this.id, { start: [written(request), plan ?? null] }] },
      json,
    ).value;
    return new Job(id, { ...this.around, approve }, options.signal);
  }
}

/** Edits the directory `root`, off the event loop, and remembers its commits. It needs the addon. */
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
    super({ disk: [root, options.roots ?? [], options.environments ?? {}] }, options);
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

function resultOf(output: Output): Result {
  return withDiff(responseOf(output, "committed").outcome, output.data);
}

function editInput(patch: Edits): EditInput {
  if (typeof patch === "string") return { patch: wellFormed(patch, "the patch") };
  const unfinished = unfinishedText(patch);
  if (unfinished !== undefined) return { unfinished };
  const edits = [patch].flat();
  if (edits.every((it) => "op" in Object(it))) return { edits: edits as Edit[] };
  if (!Array.isArray((patch as Patch | null)?.operations))
    throw new TypeError("a patch must be a string, or what parse, replace or write returns");
  return { parsed: snakeCased(patch) } as EditInput;
}
