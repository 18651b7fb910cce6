/**
 * Applies the edits that coding models write: patches, string replacements and whole files.
 *
 * Start with `Session`, or `AsyncSession` for files that are not on this disk. A refused patch
 * throws a `PatchError`, whose message is meant for the model.
 */

export { applyDiff } from "./apply-diff.js";
export { type Edit, type ReplaceOptions, applyReplace, replace, write } from "./edits.js";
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
export { type Choice, type FileEdits, Plan, Rejection, type TextEdit } from "./plan.js";
export {
  AsyncSession,
  type AsyncSessionOptions,
  type CallOptions,
  type Checkpoint,
  type DiffOptions,
  type Edits,
  type PatchOptions,
  type Result,
  Session,
  type SessionOptions,
  type UndoOptions,
} from "./session.js";
export { type FileProgress, Stream, parse } from "./syntax.js";
export {
  type AnthropicTool,
  type BedrockTool,
  type Call,
  type ChatTool,
  type EditParameters,
  type EditTools,
  type FreeformTool,
  type FunctionTool,
  type GeminiTool,
  type ToolParameters,
  anthropicTool,
  bedrockTool,
  chatTool,
  detect,
  freeformTool,
  functionTool,
  geminiTool,
  instructions,
  replaceTool,
  writeTool,
} from "./tools.js";
