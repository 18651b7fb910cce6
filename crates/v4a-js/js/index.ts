/**
 * Applies the patches that coding models write (`*** Begin Patch`, Codex's `apply_patch`).
 *
 * Start with `Session`, or `AsyncSession` for files that are not on this disk. A refused patch
 * throws a `PatchError`, whose message is meant for the model.
 */

export { applyDiff } from "./apply-diff.js";
export { DiffError, PatchError } from "./errors.js";
export type {
  File,
  Hunk as Placement,
  Line as FileLine,
  Note,
  Outcome,
  Problem,
} from "./generated/apply.js";
export type { LineKind, Operation, ParsedHunk as Hunk, Patch } from "./generated/parse.js";
export type { Approver, Host } from "./host.js";
export {
  type Files,
  type MemoryOptions,
  type MemoryResult,
  applyInMemory,
  diff,
} from "./in-memory.js";
export type { Profile } from "./options.js";
export { type Choice, type FileEdits, Plan, type TextEdit } from "./plan.js";
export {
  AsyncSession,
  type AsyncSessionOptions,
  type CallOptions,
  type PatchOptions,
  type Result,
  Session,
  type SessionOptions,
} from "./session.js";
export { type FileProgress, Stream, parse } from "./syntax.js";
export {
  type AnthropicTool,
  type Call,
  type ChatTool,
  type FreeformTool,
  type FunctionTool,
  type ToolParameters,
  anthropicTool,
  chatTool,
  detect,
  freeformTool,
  functionTool,
  instructions,
} from "./tools.js";
