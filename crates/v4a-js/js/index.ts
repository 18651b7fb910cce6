/**
 * Applies the edits that coding models write: patches, string replacements and whole files.
 *
 * Start with `Session`, or `AsyncSession` for files that are not on this disk. A refused patch
 * throws a `PatchError`, whose message is meant for the model.
 */

export { applyDiff } from "./apply-diff.js";
export {
  type Edit,
  type ReplaceOptions,
  applyReplace,
  create,
  insert,
  replace,
  write,
} from "./edits.js";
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
export type { TextEdit } from "./generated/session.js";
export type { Approver, Host } from "./host.js";
export {
  type Files,
  type MemoryOptions,
  type MemoryResult,
  applyInMemory,
  diff,
} from "./in-memory.js";
export type { Profile } from "./options.js";
export {
  type Choice,
  type FileChange,
  type FileEdits,
  type LineChange,
  Plan,
  Rejection,
} from "./plan.js";
export {
  AsyncSession,
  type AsyncSessionOptions,
  type CallOptions,
  type Checkpoint,
  type DiffOptions,
  type EditOptions,
  type Edits,
  type HandleOptions,
  type ReadOptions,
  type PatchOptions,
  type Result,
  Session,
  type SessionOptions,
  type UndoOptions,
  type ViewOptions,
} from "./session.js";
export { type FileProgress, Stream, parse } from "./syntax.js";
export {
  type Call,
  type FreeformTool,
  type ToolParameters,
  type Tools,
  detect,
  freeformTool,
  instructions,
  patchTool,
  replaceTool,
  writeTool,
} from "./tools.js";
