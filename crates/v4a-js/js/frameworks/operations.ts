/** What the frameworks' adapters share. */

import { type AsyncSession, Session } from "../index.js";

/** A directory, or a session with its options, approver and history. */
export type Target = string | Session | AsyncSession;

/** One operation of the Responses API's `apply_patch` tool. */
export interface FileOperation {
  type: "create_file" | "update_file" | "delete_file";
  path: string;
  diff?: string | undefined;
  moveTo?: string | undefined;
}

export interface OperationResult {
  status: "completed" | "failed";
  /** The text for the model. */
  output: string;
}

function handler(target: Target): <Reply>(call: object, signal?: AbortSignal) => Promise<Reply> {
  const session = typeof target === "string" ? new Session(target) : target;
  if (typeof session?.handle !== "function")
    throw new TypeError("give a directory, a Session or an AsyncSession");
  return (call, signal) => session.handle(call, { signal });
}

/** @internal */
export function patcher(target: Target): (input: unknown, signal?: AbortSignal) => Promise<string> {
  const handle = handler(target);
  return async (input, signal) =>
    (
      await handle<{ output: string }>(
        { type: "function_call", call_id: "", arguments: input },
        signal,
      )
    ).output;
}

/** @internal */
export function operator(
  target: Target,
): (operation: FileOperation, signal?: AbortSignal) => Promise<OperationResult> {
  const handle = handler(target);
  return async (operation, signal) => {
    const { status, output } = await handle<OperationResult>(
      { type: "apply_patch_call", call_id: "", operation },
      signal,
    );
    return { status, output };
  };
}
