/** What a session's job or a plan sends back for a request. */

import type { Outcome } from "./generated/apply.js";
import type { Response } from "./generated/session.js";
import { camelCased } from "./keys.js";
import { type Reply, decode } from "./native.js";

/** A response's JSON and the number of the plan that goes with it. Its bytes come beside it. */
export type Output = Reply<{ response: string; plan: number | null }>;

/** The caller knows from its request which type of response it gets. */
export function responseOf<Type extends Response["type"]>(
  output: Output,
  type: Type,
): Extract<Response, { type: Type }> {
  const response = JSON.parse(output.value.response) as Response;
  if (response.type !== type) throw new TypeError(`expected ${type}, but got ${response.type}`);
  return response as Extract<Response, { type: Type }>;
}

/** An outcome with the diff that came beside it. */
export function withDiff(outcome: unknown, bytes: Uint8Array): Outcome & { diff: string } {
  const result = { ...camelCased<Outcome>(outcome), diff: decode(bytes) };
  const isUtf8 =
    !result.diff.includes("\ufffd") || isSame(new TextEncoder().encode(result.diff), bytes);
  return isUtf8 ? result : { ...result, diffBase64: base64(bytes) };
}

function isSame(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}

function base64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
