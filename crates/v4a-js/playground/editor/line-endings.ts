/** Line endings. An editor splits lines at LF alone, so each CR is a character that it shows. */

import {
  EditorSelection,
  EditorState,
  type Extension,
  RangeSet,
  type StateCommand,
} from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";

export const ENDINGS = { LF: "\n", CRLF: "\r\n", CR: "\r" };
export type Ending = keyof typeof ENDINGS;

export function endingsIn(text: string): Ending[] {
  const patterns = { LF: /(?<!\r)\n/, CRLF: /\r\n/, CR: /\r(?!\n)/ };
  return (Object.keys(ENDINGS) as Ending[]).filter((name) => patterns[name].test(text));
}

export function withEnding(text: string, ending: Ending): string {
  return text.replace(/\r\n?|\n/g, ENDINGS[ending]);
}

/** A new line ends as its own line does, or if that is the last, as the one before. */
const insertEnding: StateCommand = ({ state, dispatch }) => {
  const { number } = state.doc.lineAt(state.selection.main.from);
  const model = state.doc.line(Math.max(1, Math.min(number, state.doc.lines - 1)));
  const ending = model.text.endsWith("\r") ? ENDINGS.CRLF : ENDINGS.LF;
  dispatch(
    state.update(state.replaceSelection(ending), { scrollIntoView: true, userEvent: "input" }),
  );
  return true;
};

/** The cursor's keys and deletion take a CRLF as one. */
const wholePairs = EditorView.atomicRanges.of(({ state }) => {
  const { doc, selection } = state;
  const { number } = doc.lineAt(selection.main.head);
  const near = [number - 1, number].filter((each) => each >= 1 && each < doc.lines);
  const lines = near.map((each) => doc.line(each)).filter(({ text }) => text.endsWith("\r"));
  return RangeSet.of(lines.map(({ to }) => Decoration.mark({}).range(to - 1, to + 1)));
});

/** End, or a click beyond the text, would put the cursor between the CR and the LF. */
const cursorBeforePair = EditorState.transactionFilter.of((transaction) => {
  const { anchor, head } = transaction.newSelection.main;
  const outside = (at: number): number =>
    at > 0 && transaction.newDoc.sliceString(at - 1, at + 1) === ENDINGS.CRLF ? at - 1 : at;
  if (outside(anchor) === anchor && outside(head) === head) return transaction;
  const selection = EditorSelection.single(outside(anchor), outside(head));
  return [transaction, { selection, sequential: true }];
});

export const typingKeepsEndings: Extension = [
  keymap.of([{ key: "Enter", run: insertEnding, shift: insertEnding }]),
  wholePairs,
  cursorBeforePair,
];
