/** Shows what one profile makes of a patch. All text goes in as text. */

import { type MemoryResult, PatchError, type Profile, applyInMemory, diff } from "../js/index.js";

const MOST_DIFF_LINES = 2000;

export function resultOf(profile: Profile, patch: string, files: Map<string, string>): Node[] {
  const title = (status: string, words: string): Node =>
    element("h2", "", `${profile} `, element("span", `status ${status}`, words));
  try {
    return [
      title("applied", "applied"),
      ...success(applyInMemory(patch, files, { profile, diff: true })),
    ];
  } catch (error) {
    if (!(error instanceof PatchError)) throw error;
    const standing = error.committed.length ? diff(files, error.contents ?? files) : "";
    return [
      title("refused", `refused: ${error.code}`),
      ...part("Error", "error", error.message),
      ...diffPart("Changed all the same", standing),
    ];
  }
}

function success(result: MemoryResult<string>): Node[] {
  const notes = result.notes.map(({ code, message }) => `${code}: ${message}`).join("\n");
  return [
    ...diffPart("Diff", result.diff ?? ""),
    ...part("Notes", "notes", notes),
    ...part("For the model", "message", result.message),
  ];
}

function diffPart(title: string, text: string): Node[] {
  const lines = text.split("\n").slice(0, -1);
  const kind = (line: string): string =>
    line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : "";
  const shown = lines
    .slice(0, MOST_DIFF_LINES)
    .map((line) => element("span", kind(line), line.replaceAll("\r", "␍")));
  const rest = lines.length > shown.length ? `… ${lines.length - shown.length} more lines` : "";
  return text ? [element("h3", "", title), element("pre", "diff", ...shown, rest)] : [];
}

function part(title: string, kind: string, text: string): Node[] {
  return text ? [element("h3", "", title), element("pre", kind, text)] : [];
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
