/** Read-only views. CodeMirror lays out only what is in sight, however large the text. */

import { unifiedMergeView } from "@codemirror/merge";
import { EditorState, type Extension, Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";

import { element } from "../dom.js";
import { patchColours } from "./patch-colours.js";

/** A wrapped line and a removed one are laid out whole, which is slow beyond these. */
const LONGEST_LINE = 2000;
const MOST_COMPARED = 500_000;

export function exactText(label: string): Extension {
  return [
    EditorState.lineSeparator.of("\n"),
    highlightSpecialChars({ render: specialCharacter }),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}

export function messageView(label: string, text: string): EditorState {
  return readOnly(label, text, hasLongLine(text) ? [] : EditorView.lineWrapping);
}

export function diffView(label: string, diff: string): EditorState {
  return readOnly(label, diff, patchColours);
}

/** The new text, with the changes marked unless it is large. */
export function fileView(label: string, before: string, after: string): EditorState {
  const isLarge = [before, after].some((it) => it.length > MOST_COMPARED || hasLongLine(it));
  if (isLarge) return readOnly(label, after, lineNumbers());
  const changes = unifiedMergeView({
    original: Text.of(before.split("\n")),
    mergeControls: false,
    collapseUnchanged: {},
    diffConfig: { scanLimit: 20_000, timeout: 100 },
  });
  return readOnly(label, after, [lineNumbers(), changes]);
}

/** Not every system has a font with the symbols for control characters. */
function specialCharacter(code: number, title: string | null): HTMLElement {
  const name = code === 13 ? "CR" : `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  return element("span", { className: "special", title: title ?? "" }, name);
}

function readOnly(label: string, doc: string, more: Extension): EditorState {
  const extensions = [exactText(label), EditorState.readOnly.of(true), more];
  // With no keyboard of a phone popping up.
  extensions.push(EditorView.contentAttributes.of({ inputmode: "none" }));
  return EditorState.create({ doc, extensions });
}

function hasLongLine(text: string): boolean {
  return text.split("\n").some((line) => line.length > LONGEST_LINE);
}
