/** Has Rust apply a case's edit. `src/rehearsal.rs` is the other side. */

import type { Outcome, Profile } from "../../js/index.js";
import { camelCased } from "../../js/keys.js";
import { call } from "../../js/native.js";
import type { Case } from "../state/case.js";
import { ROOT, fromRoot, placed } from "../state/paths.js";
import type { Change, Ran } from "./result.js";
import { type Span, spansByPath, wholeSpan } from "./spans.js";

/** The page lays out the marks of a file while the user waits. */
const MOST_MARKED_SPANS = 20_000;

export function rehearse({ files, edit }: Case, profile: Profile): Ran {
  const before = placed(files);
  const request = { rehearse: [ROOT, [...before], profile, edit] };
  const [json, leaves] = call<[unknown, Record<string, string | null>]>(request).value;
  const after = new Map<string, string>();
  const emptyDirectories: string[] = [];
  for (const [path, text] of Object.entries(leaves)) {
    if (text !== null) after.set(fromRoot(path), text);
    else if (path !== ROOT) emptyDirectories.push(fromRoot(path));
  }
  const outcome = camelCased<Outcome>(json);
  return { outcome, changes: changesBetween(before, after, outcome.diff ?? ""), emptyDirectories };
}

function changesBetween(
  oldFiles: Map<string, string>,
  newFiles: Map<string, string>,
  diff: string,
): Change[] {
  const spansInDiff = spansByPath(diff);
  const changes: Change[] = [];
  for (const path of new Set([...newFiles.keys(), ...oldFiles.keys()])) {
    const before = oldFiles.get(path);
    const after = newFiles.get(path);
    if (before === after) continue;
    // The diff of a binary file has no hunks.
    let spans: Span[] = spansInDiff.get(path) ?? [];
    if (before === undefined || after === undefined) spans = [wholeSpan(before ?? "", after ?? "")];
    if (spans.length > MOST_MARKED_SPANS) spans = [];
    changes.push({ path, before, after, spans });
  }
  return changes;
}
