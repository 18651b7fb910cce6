/** The edit to apply to the files: a patch, or the replacement of a string. */

import { find } from "../dom.js";
import { type Edit, isEmpty } from "../state/case.js";
import { type EditForm, patchForm, replacementForm } from "./edit-forms.js";

type Kind = Edit["kind"];

const BLANK: Record<Kind, Edit> = {
  patch: { kind: "patch", patch: "" },
  replace: { kind: "replace", path: "", old: "", new: "", all: false },
};

export class EditPanel {
  private readonly kind = find<HTMLSelectElement>("#kind");
  private form: EditForm | undefined;
  /** What was entered under the kind that is not chosen, so that switching back restores it. */
  otherEdit: Edit | undefined;

  constructor(private readonly onChange: (losesText: boolean) => void) {
    this.kind.onchange = (): void => {
      const left = this.edit;
      this.show(this.otherEdit ?? BLANK[this.kind.value as Kind], left);
      onChange(!isEmpty(left));
    };
  }

  get edit(): Edit {
    return this.form?.read() ?? BLANK.patch;
  }

  /** The editors are new ones, so that their undo cannot reach into another case. */
  show(edit: Edit, otherEdit: Edit | undefined): void {
    for (const field of this.form?.fields ?? []) field.view.destroy();
    const onInput = (): void => this.onChange(false);
    this.form = edit.kind === "patch" ? patchForm(edit, onInput) : replacementForm(edit, onInput);
    this.otherEdit = otherEdit;
    this.kind.value = edit.kind;
    find("#edit .controls").replaceChildren(...this.form.controls);
    find("#edit .boxes").replaceChildren(...this.form.boxes);
  }
}
