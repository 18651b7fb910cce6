/** Folds away the lines that are far from any change. A click on a fold opens it. */

import { type Extension, type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

import { element } from "../dom.js";
import type { Span } from "../engine/spans.js";

const CONTEXT_LINES = 3;
const FEWEST_FOLDED_LINES = 4;

/** Opens the fold that starts at this position. */
const unfold = StateEffect.define<number>();

export function foldUnchanged(doc: Text, spans: Span[]): Extension {
  return StateField.define<DecorationSet>({
    create: () => foldsBetween(doc, spans),
    update(folds, { effects }) {
      const opened = effects.find((effect) => effect.is(unfold));
      return opened ? folds.update({ filter: (from) => from !== opened.value }) : folds;
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}

function foldsBetween(doc: Text, spans: Span[]): DecorationSet {
  const folds: Range<Decoration>[] = [];
  const fold = (first: number, last: number): void => {
    const count = last - first + 1;
    if (count < FEWEST_FOLDED_LINES) return;
    const { from } = doc.line(first);
    const widget = new Fold(from, count);
    folds.push(Decoration.replace({ widget, block: true }).range(from, doc.line(last).to));
  };
  let firstFarLine = 1;
  for (const span of spans) {
    fold(firstFarLine, span.line - 1 - CONTEXT_LINES);
    firstFarLine = span.line + span.addedCount + CONTEXT_LINES;
  }
  // The editor shows an empty line after a final newline, and that is no line of the file.
  const lastLine = doc.line(doc.lines).length > 0 ? doc.lines : doc.lines - 1;
  fold(firstFarLine, lastLine);
  return Decoration.set(folds);
}

class Fold extends WidgetType {
  constructor(
    private readonly from: number,
    private readonly lineCount: number,
  ) {
    super();
  }

  toDOM(view: EditorView): HTMLElement {
    const onclick = (): void => view.dispatch({ effects: unfold.of(this.from) });
    const words = `${this.lineCount} unchanged lines`;
    return element("div", { className: "fold", role: "button", onclick }, words);
  }
}
