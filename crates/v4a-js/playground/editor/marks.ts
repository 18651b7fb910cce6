/** Marks what an edit changed: it colours the added lines, and shows the removed ones above them. */

import type { Extension, Range, Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

import { element } from "../dom.js";
import type { Span } from "../engine/spans.js";
import { withSpecialCharacters } from "./exact-text.js";

/** Unlike the file's own text, a span's removed text is laid out all at once. */
const MOST_REMOVED_CHARACTERS = 10_000;

const ADDED_LINE = Decoration.line({ class: "added" });
const CHANGED_PART = Decoration.mark({ class: "changed" });

export function changeMarks(doc: Text, spans: Span[]): Extension {
  const removals = spans
    .filter((span) => span.removed.length > 0)
    .map((span) => {
      const widget = new RemovedLines(span);
      return Decoration.widget({ widget, block: true, side: -1 }).range(doc.line(span.line).from);
    });
  return [
    EditorView.decorations.of(Decoration.set(removals)),
    EditorView.decorations.of((view) => addedLinesInSight(view, spans)),
  ];
}

function addedLinesInSight({ state, viewport }: EditorView, spans: Span[]): DecorationSet {
  const firstInSight = state.doc.lineAt(viewport.from).number;
  const lastInSight = state.doc.lineAt(viewport.to).number;
  const marks: Range<Decoration>[] = [];
  for (const span of spans) {
    const first = Math.max(span.line, firstInSight);
    const last = Math.min(span.line + span.addedCount - 1, lastInSight);
    for (let number = first; number <= last; number++) {
      const line = state.doc.line(number);
      marks.push(ADDED_LINE.range(line.from));
      if (!hasPairedLines(span)) continue;
      const { from, to } = changedPart(line.text, span.removed[number - span.line] ?? "");
      if (from < to) marks.push(CHANGED_PART.range(line.from + from, line.from + to));
    }
  }
  return Decoration.set(marks, true);
}

class RemovedLines extends WidgetType {
  constructor(private readonly span: Span) {
    super();
  }

  toDOM({ state }: EditorView): HTMLElement {
    const whole = this.span.removed.join("\n");
    const shown = whole.slice(0, MOST_REMOVED_CHARACTERS);
    const box = element("div", { className: "removed" });
    for (const [index, text] of shown.split("\n").entries()) {
      const added = hasPairedLines(this.span) ? state.doc.line(this.span.line + index).text : text;
      box.append(removedLine(text, added));
    }
    if (shown.length < whole.length)
      box.append(element("small", {}, "The diff has the rest of the removed text."));
    return box;
  }
}

function removedLine(text: string, added: string): HTMLElement {
  const { from, to } = changedPart(text, added);
  return element(
    "del",
    {},
    ...withSpecialCharacters(text.slice(0, from)),
    element("span", { className: "changed" }, ...withSpecialCharacters(text.slice(from, to))),
    ...withSpecialCharacters(text.slice(to)),
  );
}

/** If as many lines were added as removed, each is taken to replace one. */
function hasPairedLines(span: Span): boolean {
  return span.removed.length === span.addedCount;
}

/** The part of `text` that is left without the start and the end that it shares with `other`. */
function changedPart(text: string, other: string): { from: number; to: number } {
  const shortest = Math.min(text.length, other.length);
  let head = 0;
  while (head < shortest && text[head] === other[head]) head += 1;
  let tail = 0;
  while (head + tail < shortest && text.at(-1 - tail) === other.at(-1 - tail)) tail += 1;
  // Two emoji can share half of a surrogate pair, and a mark must not split one.
  if (!text.slice(0, head).isWellFormed()) head -= 1;
  if (!text.slice(text.length - tail).isWellFormed()) tail -= 1;
  return { from: head, to: text.length - tail };
}
