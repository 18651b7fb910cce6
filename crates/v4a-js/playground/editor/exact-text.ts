/** Shows a text with all its characters, including those that are normally invisible. */

import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars } from "@codemirror/view";

import { element } from "../dom.js";

const CARRIAGE_RETURN = 13;

export function exactText(label: string): Extension {
  return [
    EditorState.lineSeparator.of("\n"),
    highlightSpecialChars({ render: specialCharacter }),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}

/** For text outside an editor: shows each carriage return and byte order mark as an editor does. */
export function withSpecialCharacters(text: string): (Node | string)[] {
  const special = /([\r\ufeff])/;
  const pieces = text.split(special);
  return pieces.map((it) => (special.test(it) ? specialCharacter(it.charCodeAt(0), null) : it));
}

/** Not every system has a font with the symbols for control characters. */
function specialCharacter(code: number, title: string | null): HTMLElement {
  const digits = code.toString(16).toUpperCase().padStart(4, "0");
  const name = code === CARRIAGE_RETURN ? "CR" : `U+${digits}`;
  return element("span", { className: "special", title: title ?? "" }, name);
}
