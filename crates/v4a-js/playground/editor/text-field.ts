/** An editor that keeps every character, with a control that shows and converts line endings. */

import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";

import { element } from "../dom.js";
import { exactText } from "./exact-text.js";
import { ENDINGS, type Ending, endingsIn, typingKeepsEndings, withEnding } from "./line-endings.js";

export class TextField {
  readonly view: EditorView;
  private readonly choice = element("select", { ariaLabel: "Line endings" });
  private readonly lastLine = element("span");
  readonly endings = element("div", { className: "endings" }, this.lastLine, this.choice);

  constructor(
    readonly label: string,
    public text: string,
    onChange: () => void,
    more: Extension = [],
  ) {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      this.text = state.doc.toString();
      this.showEndings();
      onChange();
    });
    const keys = [typingKeepsEndings, keymap.of([...standardKeymap, ...historyKeymap])];
    const extensions = [exactText(label), lineNumbers(), history(), keys, listener, more];
    this.view = new EditorView({ doc: text, extensions });
    this.choice.onchange = (): void =>
      this.replace(withEnding(this.text, this.choice.value as Ending));
    this.showEndings();
  }

  /** The editor's undo brings the old text back. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.text.length, insert: text } });
  }

  private showEndings(): void {
    const found = endingsIn(this.text);
    const shown = found.length > 1 ? "Mixed" : (found[0] ?? "LF");
    const names = [...new Set([...Object.keys(ENDINGS), shown])];
    this.choice.replaceChildren(...names.map((name) => new Option(name)));
    this.choice.value = shown;
    this.choice.disabled = found.length === 0;
    const isOpen = !["", "\r", "\n"].includes(this.text.slice(-1));
    this.lastLine.textContent = isOpen ? "no final newline" : "";
  }
}
