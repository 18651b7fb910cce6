/** What the part of an address after `#` opens. */

import { type Case, isCase, patchCase } from "./case.js";
import { EXAMPLE } from "./example.js";
import { pack, unpack } from "./link.js";
import { SCENARIOS } from "./scenarios.js";

export const BLANK = "#blank";
/** The case is beside the address, in the tab's history. */
export const TOO_LARGE = "#large";

export interface Opened {
  case: Case;
  description: string;
  /** The page itself supplies the example and the blank case. */
  source: "user" | "scenario" | "page";
}

export function addressOfScenario(name: string): string {
  return `#scenario=${name}`;
}

export function addressOfCase(entered: Case): string {
  const packed = pack(entered);
  return packed ? `#case=${packed}` : TOO_LARGE;
}

export function read(hash: string, beside: unknown): Opened {
  const fields = new URLSearchParams(hash.slice(1));
  const [name, packed] = [fields.get("scenario"), fields.get("case")];
  if (name !== null) return scenario(name);
  if (packed !== null) return own(unpack(packed), "This link is damaged or cut short.");
  if (hash === TOO_LARGE) return own(beside, "This case was too large for a link.");
  return hash === BLANK ? blank("") : { ...EXAMPLE, source: "page" };
}

function scenario(name: string): Opened {
  const found = SCENARIOS.get(name);
  if (!found) return blank("This link names a scenario that does not exist.");
  if (!found.case) return blank(`${name} cannot run here: ${found.obstacle}.`);
  return { case: found.case, description: `${name}: ${found.description}`, source: "scenario" };
}

function own(value: unknown, otherwise: string): Opened {
  return isCase(value) ? { case: value, description: "", source: "user" } : blank(otherwise);
}

function blank(description: string): Opened {
  return { case: patchCase([{ path: "", text: "" }], ""), description, source: "page" };
}
