/** The zip file that Download case writes and Open case reads. */

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

import type { Results } from "./engine/result.js";
import { FOLDER, scenarioFolder } from "./scenario-folder.js";
import { type Case, isCase } from "./state/case.js";

export const ARCHIVE_NAME = `${FOLDER}.zip`;

/** The same JSON that a link holds. */
const CASE_FILE = "case.json";
/** It bounds what a small archive can unpack to. */
const MOST_CASE_BYTES = 256 << 20;

/** A case that has results is also recorded as a scenario folder. */
export function archived(shown: Case, results: Results | undefined): Uint8Array<ArrayBuffer> {
  const entries = new Map([[CASE_FILE, strToU8(JSON.stringify(shown))]]);
  if (results) {
    for (const [path, text] of scenarioFolder(shown, results))
      entries.set(`${FOLDER}/${path}`, strToU8(text));
  }
  return zipSync(Object.fromEntries(entries));
}

/** `undefined` if the bytes are no such archive. */
export function unarchived(bytes: Uint8Array): Case | undefined {
  try {
    const entries = unzipSync(bytes, {
      filter: ({ name, originalSize }) => name === CASE_FILE && originalSize <= MOST_CASE_BYTES,
    });
    const json = entries[CASE_FILE];
    const value: unknown = json && JSON.parse(strFromU8(json));
    return isCase(value) ? { files: value.files, edit: value.edit } : undefined;
  } catch {
    return undefined;
  }
}
