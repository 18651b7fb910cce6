/** Edits that are not written as a patch. A session plans and applies them as it does a patch. */

import { call, wellFormed } from "./native.js";
import { checkOptions } from "./options.js";

/** What `replace` and `write` make. */
export type Edit =
  | { op: "replace"; path: string; old: string; new: string; all: boolean; count?: number }
  | { op: "write"; path: string; content: string };

export interface ReplaceOptions {
  /** Replaces every occurrence. */
  all?: boolean | undefined;
  /** The old text must stand just this often. */
  count?: number | undefined;
}

/** Replaces the one place where `oldText` stands. */
export function replace(
  path: string,
  oldText: string,
  newText: string,
  options: ReplaceOptions = {},
): Edit {
  checkOptions(options, ["all", "count"]);
  const [old, replacement] = [
    wellFormed(oldText, "the old text"),
    wellFormed(newText, "the new text"),
  ];
  const { all = false, count } = options;
  return {
    op: "replace",
    path,
    old,
    new: replacement,
    all,
    ...(count === undefined ? {} : { count }),
  };
}

/** Creates a file, or replaces all its text and keeps its format. */
export function write(path: string, content: string): Edit {
  return { op: "write", path, content: wellFormed(content, "the content") };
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
