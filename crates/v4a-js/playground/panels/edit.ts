/** The edit to apply to the files: a patch, or the replacement of a string. */

import { placeholder } from "@codemirror/view";

import { element, find } from "../dom.js";
import { patchColours } from "../editor/patch-colours.js";
import { TextField } from "../editor/text-field.js";
import { type Edit, type Replacement, isEmpty } from "../state/case.js";
import { acceptFiles } from "./opening.js";

type Kind = Edit["kind"];

const BLANK: Record<Kind, Edit> = {
  patch: { kind: "patch", patch: "" },
  replace: { kind: "replace", path: "", old: "", new: "", all: false },
};

export class EditPanel {
  private readonly panel = find("#edit");
  private readonly kind = find<HTMLSelectElement>("#kind");
  private fields: TextField[] = [];
  private form: HTMLElement | undefined;
  private read = (): Edit => BLANK.patch;
  /** What was entered under each kind, so that switching back restores it. */
  private entered = { ...BLANK };

  constructor(private readonly onChange: (losesText: boolean) => void) {
    acceptFiles(this.panel, ({ text }) => this.fields.at(-1)?.replace(text));
    this.kind.onchange = (): void => {
      const left = this.edit;
      this.entered[left.kind] = left;
      this.build(this.entered[this.kind.value as Kind]);
      onChange(!isEmpty(left));
    };
  }

  get edit(): Edit {
    return this.read();
  }

  show(edit: Edit): void {
    this.entered = { ...BLANK };
    this.build(edit);
  }

  /** The editors are new ones, so that their undo cannot reach into another case. */
  private build(edit: Edit): void {
    for (const field of this.fields.splice(0)) {
      field.view.destroy();
      field.endings.remove();
    }
    this.form?.remove();
    this.kind.value = edit.kind;
    this.read = edit.kind === "patch" ? this.buildPatch(edit.patch) : this.buildReplacement(edit);
  }

  private buildPatch(patch: string): () => Edit {
    const hint = placeholder("Paste “*** Begin Patch …” or a unified diff");
    const field = new TextField("Patch", patch, () => this.onChange(false), [patchColours, hint]);
    this.fields.push(field);
    find(".open", this.panel).before(field.endings);
    this.panel.append(field.view.dom);
    return () => ({ kind: "patch", patch: field.text });
  }

  private buildReplacement(edit: Replacement): () => Edit {
    const oninput = (): void => this.onChange(false);
    const path = element("input", {
      id: "target",
      value: edit.path,
      placeholder: "Path",
      ariaLabel: "File to edit",
      spellcheck: false,
      oninput,
    });
    const all = element("input", { id: "all", type: "checkbox", checked: edit.all, oninput });
    const label = element("label", {});
    label.append(all, " Replace all");
    const bar = element("div", { className: "bar" });
    bar.append(path, label);
    const form = (this.form = element("div", { className: "replacement" }));
    form.append(bar);
    const addField = (name: string, id: string, text: string): TextField => {
      const field = new TextField(name, text, oninput, [placeholder(name)]);
      field.view.dom.id = id;
      this.fields.push(field);
      form.append(field.view.dom);
      return field;
    };
    const [old, replacement] = [
      addField("Old text", "old", edit.old),
      addField("New text", "replacement", edit.new),
    ];
    this.panel.append(form);
    return () => ({
      kind: "replace",
      path: path.value,
      old: old.text,
      new: replacement.text,
      all: all.checked,
    });
  }
}
