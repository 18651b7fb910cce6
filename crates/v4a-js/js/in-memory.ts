/** Applying and writing patches, for files that the caller holds. */

import { PatchError } from "./errors.js";
import type { Outcome } from "./generated/apply.js";
import { camelCased } from "./keys.js";
import { call, decode, encode, joined, wellFormed } from "./native.js";
import { type ApplyOptions, checkOptions, settings } from "./options.js";

/** Contents by relative path. */
export type Files<Content = string | Uint8Array> =
  Readonly<Record<string, Content>> | ReadonlyMap<string, Content>;

export interface MemoryOptions extends Omit<ApplyOptions, "encoding"> {
  /** Gives the result the change in git's format. */
  diff?: boolean | undefined;
}

export interface MemoryResult<Content> extends Outcome {
  /** All files afterwards. */
  contents: Record<string, Content>;
}

type Entry = [path: string, content: string | Uint8Array];
type FileList = [path: string, length: number][];

/**
 * Applies a patch to files held by their relative paths, and leaves `files` as it is.
 *
 * The result's `contents` are bytes if any file was given as bytes, and else text.
 */
export function applyInMemory(
  patch: string,
  files: Files<string>,
  options?: MemoryOptions,
): MemoryResult<string>;
export function applyInMemory(
  patch: string,
  files: Files<Uint8Array>,
  options?: MemoryOptions,
): MemoryResult<Uint8Array>;
export function applyInMemory(
  patch: string,
  files: Files,
  options?: MemoryOptions,
): MemoryResult<string | Uint8Array>;
export function applyInMemory(
  patch: string,
  files: Files,
  options: MemoryOptions = {},
): MemoryResult<string | Uint8Array> {
  checkOptions(options, ["profile", "overwrite", "diff"]);
  const given = entries(files);
  const [list, data] = pack(given);
  const request = [wellFormed(patch, "the patch"), list, settings(options), options.diff ?? false];
  const reply = call<[unknown, FileList]>({ applyInMemory: request }, data);
  const outcome = camelCased<Outcome>(reply.value[0]);
  const isText = given.every(([, content]) => typeof content === "string");
  let end = 0;
  const contents = Object.fromEntries(
    reply.value[1].map(([path, length]): Entry => {
      const bytes = reply.data.subarray(end, (end += length));
      return [path, isText ? decode(bytes) : bytes.slice()];
    }),
  );
  if (outcome.ok) return { ...outcome, contents };
  // Not enumerable, so that logging the error does not print every file.
  throw Object.defineProperty(new PatchError(outcome), "contents", { value: contents });
}

/** The patch between two sets of files. It is empty if they are the same. */
export function diff(before: Files, after: Files): string {
  const old = entries(before);
  const [list, data] = pack([...old, ...entries(after)]);
  return call<string>({ diff: [list.slice(0, old.length), list.slice(old.length)] }, data).value;
}

function entries(files: Files): Entry[] {
  if (typeof files !== "object")
    throw new TypeError("files must be an object or a Map, from path to content");
  return Symbol.iterator in files ? [...files] : Object.entries(files);
}

function pack(files: Entry[]): [FileList, Uint8Array] {
  const encoded = files.map(([path, content]) => ({
    path,
    bytes: encode(content, path.toWellFormed()),
  }));
  const data = joined(encoded.map(({ bytes }) => bytes));
  return [encoded.map(({ path, bytes }) => [path, bytes.length]), data];
}
