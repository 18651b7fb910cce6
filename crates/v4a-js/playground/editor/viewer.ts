/** Read-only views. CodeMirror lays out only what is in sight, however large the text. */

import { standardKeymap } from "@codemirror/commands";
import { EditorState, type Extension, Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";

import type { Span } from "../engine/spans.js";
import { exactText } from "./exact-text.js";
import { foldUnchanged } from "./folds.js";
import { changeMarks } from "./marks.js";
import { patchColours } from "./patch-colours.js";

/** A wrapped line is laid out whole, which is slow beyond this. */
const LONGEST_WRAPPED_LINE = 2000;

export function messageView(label: string, text: string): EditorState {
  const hasLongLine = text.split("\n").some((line) => line.length > LONGEST_WRAPPED_LINE);
  return readOnly(label, text, hasLongLine ? [] : EditorView.lineWrapping);
}

export function diffView(label: string, diff: string): EditorState {
  return readOnly(label, diff, patchColours);
}

/** A file's new text, with its changes marked if there are spans for them. */
export function fileView(label: string, text: string, spans: Span[]): EditorState {
  const doc = Text.of(text.split("\n"));
  const marks = spans.length > 0 ? [changeMarks(doc, spans), foldUnchanged(doc, spans)] : [];
  return readOnly(label, doc, [lineNumbers(), marks]);
}

function readOnly(label: string, doc: string | Text, more: Extension): EditorState {
  const extensions = [
    exactText(label),
    EditorState.readOnly.of(true),
    // The browser's own keys, such as Ctrl+A and Ctrl+End, know only the lines that are laid out.
    keymap.of(standardKeymap),
    // A phone would otherwise bring up its keyboard.
    EditorView.contentAttributes.of({ inputmode: "none" }),
    more,
  ];
  return EditorState.create({ doc, extensions });
}
