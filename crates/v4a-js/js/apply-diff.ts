import { type Fault, backend, call, errorOf, wellFormed } from "./native.js";
import { type ProfileOption, profileOf } from "./options.js";

type Splice = [start: number, end: number, text: string];

const encoder = new TextEncoder();
/** Holds an ordinary file, which then needs no allocation. */
const scratch = new Uint8Array(256 << 10);
const MOST_BYTES_A_UNIT = 3;

/**
 * Applies hunks that have no envelope and no file marker to one text.
 *
 * It takes the arguments of the Agents SDK's `applyDiff`. In the mode `"create"` the text is
 * ignored, and the diff is a new file's lines, each after `+`.
 */
export function applyDiff(
  input: string,
  diff: string,
  mode: "default" | "create" = "default",
  options: ProfileOption = {},
): string {
  const profile = profileOf(options);
  wellFormed(diff, "the diff");
  if (mode === "create") return call<string>({ create: [diff, profile] }).value;
  if (mode !== "default")
    throw new TypeError(`unknown mode ${String(mode)}: use "default" or "create"`);
  const bytes = utf8(wellFormed(input, "the input"));
  const reply = backend().splices(bytes, bytes.length === input.length, diff, profile);
  const splices = JSON.parse(reply) as Splice[] | Fault;
  if (!Array.isArray(splices)) throw errorOf(splices);
  let [output, at] = ["", 0];
  for (const [start, end, text] of splices) {
    output += input.slice(at, start) + text;
    at = end;
  }
  return output + input.slice(at);
}

function utf8(text: string): Uint8Array {
  const room = text.length * MOST_BYTES_A_UNIT;
  const buffer = room <= scratch.length ? scratch : new Uint8Array(room);
  return buffer.subarray(0, encoder.encodeInto(text, buffer).written);
}
