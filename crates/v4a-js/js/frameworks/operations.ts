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

/** What a framework tells of the call that a tool is run for. */
export interface CallContext {
  callId?: string | undefined;
  signal?: AbortSignal | undefined;
}

function sessionOf(target: Target): Session | AsyncSession {
  const session = typeof target === "string" ? new Session(target) : target;
  if (typeof session?.handle !== "function")
    throw new TypeError("give a directory, a Session or an AsyncSession");
  return session;
}

/**
 * Answers the arguments of a call. Anthropic's form is the one whose reply marks a refusal.
 * @internal
 */
export function answerer(
  target: Target,
): (input: unknown, context: CallContext) => Promise<OperationResult> {
  const session = sessionOf(target);
  return async (input, { callId = "", signal }) => {
    const call = { type: "tool_use", id: callId, input };
    const reply = await session.handle<{ content: string; is_error: boolean }>(call, { signal });
    return { status: reply.is_error ? "failed" : "completed", output: reply.content };
  };
}

/** @internal */
export function operator(
  target: Target,
): (operation: FileOperation, context: CallContext) => Promise<OperationResult> {
  const session = sessionOf(target);
  return async (operation, { callId = "", signal }) => {
    const call = { type: "apply_patch_call", call_id: callId, operation };
    const { status, output } = await session.handle<OperationResult>(call, { signal });
    return { status, output };
  };
}
