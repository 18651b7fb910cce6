/** Edits that are not written as a patch. A session plans and applies them as it does a patch. */

import type { Edit } from "./generated/session.js";
import { call, wellFormed } from "./native.js";
import { checkOptions } from "./options.js";

/** What `replace`, `write`, `create` and `insert` make. */
export type { Edit };

export interface ReplaceOptions {
  /** Replaces every occurrence. */
  all?: boolean | undefined;
  /** The old text must occur just this often. */
  count?: number | undefined;
}

/** Replaces the one place where `oldText` occurs. */
export function replace(
  path: string,
  oldText: string,
  newText: string,
  options: ReplaceOptions = {},
): Edit {
  checkOptions(options, ["all", "count"]);
  const { all = false, count } = options;
  return {
    op: "replace",
    path,
    old: wellFormed(oldText, "the old text"),
    new: wellFormed(newText, "the new text"),
    all,
    ...(count === undefined ? {} : { count }),
  };
}

/** Creates a file, or replaces all its text and keeps its format. */
export function write(path: string, content: string): Edit {
  return { op: "write", path, content: wellFormed(content, "the content") };
}

/** As `write`, but it is refused if the file exists. */
export function create(path: string, content: string): Edit {
  return { op: "create", path, content: wellFormed(content, "the content") };
}

/** Inserts whole lines below the line with this number, or for 0 at the top. */
export function insert(path: string, after: number, text: string): Edit {
  return { op: "insert", path, after, text: wellFormed(text, "the text") };
}

/** Replaces a string in one text, as `replace` does in a file. */
export function applyReplace(
  text: string,
  oldText: string,
  newText: string,
  options: Pick<ReplaceOptions, "all"> = {},
): string {
  checkOptions(options, ["all"]);
  return call<string>({ replace: [text, oldText, newText, options.all ?? false] }).value;
}
