/** The fields for each kind of edit. */

import { placeholder } from "@codemirror/view";

import { element, labelled } from "../dom.js";
import { patchColours } from "../editor/patch-colours.js";
import { TextField } from "../editor/text-field.js";
import type { Edit, PatchEdit, Replacement } from "../state/case.js";
import { acceptTexts } from "./opening.js";

export interface EditForm {
  /** These go into the panel's top bar. */
  controls: HTMLElement[];
  /** These go below it. */
  boxes: HTMLElement[];
  fields: TextField[];
  read(): Edit;
}

export function patchForm(edit: PatchEdit, onInput: () => void): EditForm {
  const hint = placeholder("Paste “*** Begin Patch …” or a unified diff");
  const field = new TextField("Patch", edit.patch, onInput, [patchColours, hint]);
  const box = element("div", { className: "box" }, field.view.dom);
  const open = acceptTexts(box, "one", ({ text }) => field.replace(text));
  return {
    controls: [field.endings, open],
    boxes: [box],
    fields: [field],
    read: () => ({ kind: "patch", patch: field.text }),
  };
}

export function replacementForm(edit: Replacement, onInput: () => void): EditForm {
  const path = element("input", {
    id: "target",
    value: edit.path,
    placeholder: "The file to edit",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    oninput: onInput,
  });
  const all = element("input", { id: "all", type: "checkbox", checked: edit.all });
  all.oninput = onInput;
  const oldText = new TextField("Old text", edit.old, onInput);
  const newText = new TextField("New text", edit.new, onInput);
  return {
    controls: [labelled("Path", path), element("label", {}, all, "Replace all")],
    boxes: [titledBox("old", oldText), titledBox("replacement", newText)],
    fields: [oldText, newText],
    read: () => ({
      kind: "replace",
      path: path.value,
      old: oldText.text,
      new: newText.text,
      all: all.checked,
    }),
  };
}

function titledBox(id: string, field: TextField): HTMLElement {
  const box = element("div", { id, className: "box" });
  const title = element("h3", {}, field.label);
  const open = acceptTexts(box, "one", ({ text }) => field.replace(text));
  box.append(element("div", { className: "bar" }, title, field.endings, open), field.view.dom);
  return box;
}
