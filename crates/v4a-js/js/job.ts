/** Runs a job of Rust's. It holds all the rules and says what it needs: this only fetches that. */

import { PatchError } from "./errors.js";
import type { Approver, Host } from "./host.js";
import { call, callOffLoop, dispose, encode } from "./native.js";
import { type KeptPlan, Plan } from "./plan.js";
import type { Turns } from "./turns.js";

type Answer = [name: string, data?: Uint8Array];
type HostNeed = ["read" | "write" | "remove", path: string];
type Pause = ["approve", KeptPlan] | ["finished", unknown];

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
  async finish(): Promise<unknown> {
    const cancel = (): void => void call({ use: [this.id, "cancel"] });
    if (this.signal?.aborted) cancel();
    this.signal?.addEventListener("abort", cancel);
    try {
      let answer: Answer = ["done"];
      for (;;) {
        const pause = await this.around.turns.take(() => this.serve(answer));
        if (pause[0] === "finished") return pause[1];
        answer = [(await this.isApproved(Plan.of(pause[1]))) ? "approved" : "denied"];
      }
    } catch (error) {
      throw this.withCause(error);
    } finally {
      this.signal?.removeEventListener("abort", cancel);
      dispose(this.id);
    }
  }

  private async serve(first: Answer): Promise<Pause> {
    for (let [name, bytes] = first; ;) {
      const request = { use: [this.id, { step: [name, bytes !== undefined] }] };
      const { value, data } = await callOffLoop<HostNeed | Pause>(request, bytes);
      if (value[0] === "approve" || value[0] === "finished") return value;
      [name, bytes] = await this.meet(value, data);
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
  private async isApproved(plan: Plan): Promise<boolean> {
    let refuse = (): void => {};
    const aborted = new Promise<boolean>((resolve) => (refuse = (): void => resolve(false)));
    this.signal?.addEventListener("abort", refuse);
    try {
      const verdict =
        !this.signal?.aborted && (await Promise.race([this.around.approve?.(plan), aborted]));
      if (typeof verdict === "boolean") return verdict;
      throw new TypeError(`the approver returned ${String(verdict)}, not true or false`);
    } catch (error) {
      this.failures.push(error);
      // A tool call still gets its reply, which has no place for this.
      console.error("v4a: the approver failed; the patch is refused:", error);
      return false;
    } finally {
      this.signal?.removeEventListener("abort", refuse);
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
