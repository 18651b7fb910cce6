/** Parsing a patch, in one piece or while it arrives. */

import type { Operation, Patch } from "./generated/parse.js";
import { camelCased } from "./keys.js";
import { call, owners, wellFormed } from "./native.js";
import { type ProfileOption, profileOf } from "./options.js";

/** How many lines one operation has added and removed so far. */
export interface FileProgress {
  path: string;
  added: number;
  removed: number;
}

/** Parses a patch, and touches no file. */
export function parse(patch: string, options: ProfileOption = {}): Patch {
  return camelCased(call({ parse: [wellFormed(patch, "the patch"), profileOf(options)] }).value);
}

/** How to get the text of each patch so far that a stream has given out. */
const unfinishedTexts = new WeakMap<object, () => string>();

/** @internal */
export function unfinishedText(patch: object): string | undefined {
  return unfinishedTexts.get(patch)?.();
}

/** Parses a patch from pieces of any size. Errors wait for `finish`. */
export class Stream {
  private readonly id: number;
  /** The first half of a surrogate pair that a piece has cut, or text that holds a lone half. */
  private held = "";
  private isBroken = false;

  constructor(options: ProfileOption = {}) {
    this.id = call<number>({ newStream: profileOf(options) }).value;
    owners.register(this, this.id);
  }

  /** Takes the next piece, and returns the operations that it completed. */
  push(piece: string): Operation[] {
    return this.take(piece, false);
  }

  /** As `push`, for the next piece of a call's JSON arguments. */
  pushJson(delta: string): Operation[] {
    return this.take(delta, true);
  }

  /** The operations so far, to plan for a preview. `null` until one says enough. */
  get patch(): Patch | null {
    const mark = this.use("mark") as number | null;
    if (mark === null) return null;
    // A harness may ask after every line, and to plan the patch it needs only its text.
    let parsed: Patch | undefined;
    const whole = (): Patch => (parsed ??= camelCased<Patch>(this.use({ patchAt: mark })));
    const patch = {};
    for (const name of ["environmentId", "operations", "paths"] as const) {
      Object.defineProperty(patch, name, { get: () => whole()[name], enumerable: true });
    }
    unfinishedTexts.set(patch, () => this.use({ textAt: mark }) as string);
    return patch as Patch;
  }

  private take(piece: string, isJson: boolean): Operation[] {
    if (typeof piece !== "string") throw new TypeError("a piece must be a string");
    if (this.isBroken) return [];
    const text = this.held + piece;
    const whole = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(0, -1) : text;
    this.isBroken = !whole.isWellFormed();
    this.held = this.isBroken ? text : text.slice(whole.length);
    const completed = this.isBroken ? null : this.use({ push: [whole, isJson] });
    return completed ? camelCased<Patch>(completed).operations : [];
  }

  /** The operations so far. The last may still grow. */
  get progress(): FileProgress[] {
    return this.use("progress") as FileProgress[];
  }

  /** Ends the text. The result is that of `parse` on all the pieces together. */
  finish(): Patch {
    wellFormed(this.held, "a piece of the patch");
    return camelCased(this.use("finish"));
  }

  private use(method: unknown): unknown {
    return call({ use: [this.id, method] }).value;
  }
}
