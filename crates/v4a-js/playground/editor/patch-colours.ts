/** Colours the lines of a patch or a diff by how they start. */

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const KINDS = [
  [/^(\*\*\* |@@|diff --git |index |--- |\+\+\+ )/, Decoration.line({ class: "marker" })],
  [/^\+/, Decoration.line({ class: "added" })],
  [/^-/, Decoration.line({ class: "removed" })],
] as const;

export const patchColours = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const lines = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= Math.min(viewport.to, doc.length);) {
    const { from, to, text } = doc.lineAt(at);
    const kind = KINDS.find(([start]) => start.test(text));
    if (kind) lines.add(from, from, kind[1]);
    at = to + 1;
  }
  return lines.finish();
});
