/** Runs a job of Rust's. It holds all the rules and says what it needs: this only fetches that. */

import { PatchError } from "./errors.js";
import type { Approver, Host } from "./host.js";
import { call, callOffLoop, dispose, encode, joined } from "./native.js";
import type { Output } from "./output.js";
import { Plan, Rejection, idOf } from "./plan.js";
import { type Turns, untilAborted } from "./turns.js";

type Answer = [name: string, data?: Uint8Array] | Plan;
type HostNeed = ["read" | "write" | "remove", path: string, length?: number];
type Approval = ["approve", plan: number];

export interface Surroundings {
  host: Host | undefined;
  approve: Approver | undefined;
  turns: Turns;
}

const ANSWERS_BY_CODE = new Map<unknown, string>([
  ["ENOENT", "missing"],
  ["ENOTDIR", "missing"],
  ["EISDIR", "directory"],
]);

export class Job {
  /** What the host and the approver threw. */
  private readonly failures: unknown[] = [];

  constructor(
    private readonly id: number,
    private readonly around: Surroundings,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** It has the session's turn, except while it awaits approval. */
  async finish(): Promise<Output> {
    const cancel = (): void => void call({ use: [this.id, "cancel"] });
    if (this.signal?.aborted) cancel();
    this.signal?.addEventListener("abort", cancel);
    try {
      let answers: Answer[] = [];
      for (;;) {
        const pause = await this.around.turns.take(() => this.serve(answers));
        if (!Array.isArray(pause)) return pause;
        answers = [await this.verdict(Plan.of(pause[1]))];
      }
    } catch (error) {
      throw this.withCause(error);
    } finally {
      this.signal?.removeEventListener("abort", cancel);
      dispose(this.id);
    }
  }

  private async serve(first: Answer[]): Promise<Approval | Output> {
    for (let answers = first; ;) {
      const step = answers.map((it) => (it instanceof Plan ? idOf(it) : [it[0], it[1]?.length]));
      const bytes = joined(answers.flatMap((it) => (it instanceof Plan || !it[1] ? [] : [it[1]])));
      const { value, data } = await callOffLoop<HostNeed[] | [Approval] | Output["value"]>(
        { use: [this.id, { step }] },
        bytes,
      );
      if (!Array.isArray(value)) return { value, data };
      if (value[0]?.[0] === "approve") return value[0];
      let end = 0;
      const meet = (need: HostNeed): Promise<Answer> =>
        this.meet(need, data.subarray(end, (end += need[2] ?? 0)));
      answers = await Promise.all((value as HostNeed[]).map(meet));
    }
  }

  /** Any failure is an answer too, since it must lead to the rollback. */
  private async meet([need, path]: HostNeed, data: Uint8Array): Promise<Answer> {
    const host = this.around.host as Host;
    try {
      if (need === "read") {
        const content = await host.read(path);
        return content === null || content === undefined
          ? ["read"]
          : ["read", encode(content, path)];
      }
      await (need === "write" ? host.write(path, data.slice()) : host.remove(path));
      return ["done"];
    } catch (error) {
      const name = ANSWERS_BY_CODE.get((error as { code?: unknown } | null)?.code);
      if (!name) this.failures.push(error);
      return [name ?? "failed", encode(wordsOf(error), "the error")];
    }
  }

  /** An approver that throws has not approved, and one that is overtaken by the signal neither. */
  private async verdict(plan: Plan): Promise<Answer> {
    try {
      const verdict =
        !this.signal?.aborted && (await untilAborted(this.around.approve?.(plan), this.signal));
      if (this.signal?.aborted && verdict === undefined) return ["denied"];
      if (typeof verdict === "boolean") return [verdict ? "approved" : "denied"];
      if (verdict instanceof Rejection) return ["denied", encode(verdict.reason, "the reason")];
      if (verdict instanceof Plan) return verdict;
      throw new TypeError(
        `the approver returned ${String(verdict)}, not true or false, a plan or a Rejection`,
      );
    } catch (error) {
      this.failures.push(error);
      // A tool call still gets its reply, which has no place for this.
      console.error("v4a: the approver failed; the edit is refused:", error);
      return ["denied"];
    }
  }

  private withCause(error: unknown): unknown {
    if (!(error instanceof PatchError)) return error;
    // A host may also have failed harmlessly, to read a directory.
    const isTold = (failure: unknown): boolean =>
      error.code === "not_approved" || error.message.includes(wordsOf(failure));
    const cause = this.failures.findLast(isTold);
    return cause === undefined ? error : Object.assign(error, { cause });
  }
}

function wordsOf(error: unknown): string {
  const { message } = Object(error) as { message?: unknown };
  const words = typeof error === "string" ? error : message;
  return typeof words === "string" && words ? words.toWellFormed() : "the host failed";
}
