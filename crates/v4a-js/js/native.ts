/** Sends requests to Rust, and turns its faults into exceptions. `src/request.rs` lists them. */

import { load } from "#load";

import type { Backend, Loaded } from "./backend.js";
import { DiffError, PatchError } from "./errors.js";
import type { Outcome } from "./generated/apply.js";
import { camelCased } from "./keys.js";

export interface Reply<T> {
  value: T;
  data: Uint8Array;
}

export interface Fault {
  refused?: unknown;
  noPatch?: string;
  usage?: string;
}

const NO_DATA = new Uint8Array();
const LINE_FEED = 10;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const weights = new Map<number, number>();
let loaded: Loaded | undefined;

export function backend(): Backend {
  return (loaded ??= load()).backend;
}

/** `undefined` if there is a disk. */
export function whyNoDisk(): string | undefined {
  return (loaded ??= load()).whyNoDisk;
}

export function call<T>(request: unknown, data: Uint8Array = NO_DATA): Reply<T> {
  return read(backend().call(written(request), data));
}

/** The addon does the work on another thread. */
export async function callOffLoop<T>(
  request: unknown,
  data: Uint8Array = NO_DATA,
): Promise<Reply<T>> {
  const reply = backend().callOffLoop?.(written(request), data);
  return reply ? read(await reply) : call(request, data);
}

export function errorOf({ refused, noPatch, usage }: Fault): Error {
  if (refused) return new PatchError(camelCased<Outcome>(refused));
  return noPatch ? new DiffError(noPatch) : new TypeError(usage);
}

/** UTF-8 cannot hold half a surrogate pair, and every encoder would put U+FFFD in its place. */
export function wellFormed(text: string, what: string): string {
  if (typeof text !== "string") throw new TypeError(`${what} must be a string`);
  if (text.isWellFormed()) return text;
  const line = text.split("\n").findIndex((each) => !each.isWellFormed()) + 1;
  return call<never>({ refuse: `line ${line} of ${what} has half of a surrogate pair` }).value;
}

export function encode(content: string | Uint8Array, what: string): Uint8Array {
  if (typeof content === "string") return encoder.encode(wellFormed(content, what));
  if (ArrayBuffer.isView(content)) {
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  }
  throw new TypeError(`${what} must be a string or a Uint8Array`);
}

export function joined(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1 && parts[0]) return parts[0];
  const all = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}

export function decode(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** The garbage collector would not hurry to free a small object that holds this much in Rust. */
export function weigh(id: number, bytes: number): void {
  weights.set(id, bytes);
  backend().weigh?.(bytes);
}

export function dispose(id: number): void {
  const bytes = weights.get(id);
  if (weights.delete(id) && bytes) backend().weigh?.(-bytes);
  call({ dispose: id });
}

/** Frees the object in Rust once its owner has been collected. */
export const owners = new FinalizationRegistry(dispose);

/** A request as JSON. It throws for half a surrogate pair, which Rust could not read. */
export function written(request: unknown): string {
  return JSON.stringify(request, (key, value: unknown) => {
    wellFormed(key, "a name");
    return typeof value === "string" ? wellFormed(value, "the text") : value;
  });
}

function read<T>(reply: Uint8Array): Reply<T> {
  const end = reply.indexOf(LINE_FEED);
  const head = JSON.parse(decode(reply.subarray(0, end))) as { value: T } | Fault;
  if (!("value" in head)) throw errorOf(head);
  return { value: head.value, data: reply.subarray(end + 1) };
}
