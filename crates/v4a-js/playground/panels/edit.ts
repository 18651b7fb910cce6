/** The edit to apply to the files. */

import { placeholder } from "@codemirror/view";

import { find } from "../dom.js";
import { patchColours } from "../editor/patch-colours.js";
import { TextField } from "../editor/text-field.js";
import type { Edit } from "../state/case.js";
import { acceptFiles } from "./opening.js";

export class EditPanel {
  private readonly panel = find("#edit");
  private patch: TextField | undefined;

  constructor(private readonly onChange: () => void) {
    acceptFiles(this.panel, ({ text }) => this.patch?.replace(text));
  }

  get edit(): Edit {
    return { kind: "patch", patch: this.patch?.text ?? "" };
  }

  /** The editor is a new one, so that its undo cannot reach into another case. */
  show(edit: Edit): void {
    this.patch?.view.destroy();
    this.patch?.endings.remove();
    const hint = placeholder("Paste “*** Begin Patch …” or a unified diff");
    this.patch = new TextField("Patch", edit.patch, this.onChange, [patchColours, hint]);
    find(".open", this.panel).before(this.patch.endings);
    this.panel.append(this.patch.view.dom);
  }
}
