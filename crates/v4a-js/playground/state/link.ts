/** A case as the text of a link: JSON, compressed, in base64url. */

import { strFromU8, strToU8, unzlibSync, zlibSync } from "fflate";

import { type Case, isCase } from "./case.js";

/** Browsers take addresses of 1 MiB or more. */
const MOST_LINK_CHARACTERS = 500_000;
/** It bounds the work of each keystroke, and what a link can unpack to. */
const MOST_JSON_BYTES = 2 << 20;

/** `undefined` if the case is too large. */
export function pack(entered: Case): string | undefined {
  const json = strToU8(JSON.stringify(entered));
  if (json.length > MOST_JSON_BYTES) return undefined;
  const base64 = btoa(strFromU8(zlibSync(json), true));
  if (base64.length > MOST_LINK_CHARACTERS) return undefined;
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** `undefined` if the text is damaged. */
export function unpack(text: string): Case | undefined {
  try {
    const bytes = strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true);
    const json = unzlibSync(bytes, { out: new Uint8Array(MOST_JSON_BYTES) });
    const value: unknown = JSON.parse(strFromU8(json));
    return isCase(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
