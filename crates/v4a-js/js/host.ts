import type { Plan, Rejection } from "./plan.js";

/**
 * Reads and writes whole files. Paths are relative, with `/` between names and no `..`.
 *
 * When a call has settled, even by a rejection, its work must have ended too.
 */
export interface Host {
  /**
   * A file's content, or nothing if there is no such file. An error with the code `ENOENT` means
   * that too. For a directory, throw one with the code `EISDIR` if you can.
   */
  read(path: string): Awaitable<Uint8Array | string | null | undefined>;
  /** Creates or replaces a file, and creates the directories above it. */
  write(path: string, data: Uint8Array): unknown;
  /** Removes a file. */
  remove(path: string): unknown;
}

/** Says whether a plan may be committed, why it may not, or which plan made from it may. */
export type Approver = (plan: Plan) => Awaitable<boolean | Rejection | Plan>;

type Awaitable<T> = T | PromiseLike<T>;
