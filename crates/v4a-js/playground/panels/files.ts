/** The files before the edit, one row for each. */

import { placeholder } from "@codemirror/view";

import { element, find, labelled } from "../dom.js";
import { TextField } from "../editor/text-field.js";
import type { SourceFile } from "../state/case.js";
import { ROOT, pathFaults } from "../state/paths.js";
import { acceptTexts } from "./opening.js";

interface Row {
  box: HTMLElement;
  path: HTMLInputElement;
  fault: HTMLElement;
  field: TextField;
}

export class FilesPanel {
  private readonly rows: Row[] = [];
  private readonly list = find("#files .rows");
  private readonly addButton = find("#add");

  constructor(private readonly onChange: (losesText: boolean) => void) {
    this.addButton.onclick = (): void => {
      this.add({ path: "", text: "" }).path.focus();
      this.changed();
    };
    const open = acceptTexts(find("#files"), "many", (file) => {
      const unused = this.rows.find(({ path, field }) => !path.value && !field.text);
      if (unused) this.remove(unused);
      this.add(file).box.scrollIntoView({ block: "nearest" });
      this.changed();
    });
    this.addButton.before(open);
  }

  get files(): SourceFile[] {
    return this.rows.map(({ path, field }) => ({ path: path.value, text: field.text }));
  }

  show(files: SourceFile[]): void {
    for (const row of [...this.rows]) this.remove(row);
    for (const file of files) this.add(file);
    this.annotate();
  }

  private add({ path: value, text }: SourceFile): Row {
    const path = element("input", {
      value,
      placeholder: "Such as src/main.py",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
      oninput: () => this.changed(),
    });
    const hint = placeholder("Paste the file's text, or drop the file here");
    const field = new TextField("Content", text, () => this.changed(), hint);
    const remove = element("button", { className: "remove" }, "Remove");
    const bar = element("div", { className: "bar" }, labelled("Path", path), field.endings, remove);
    const fault = element("p", { className: "fault", role: "alert" });
    const box = element("div", { className: "file" }, bar, fault, field.view.dom);
    const row = { box, path, fault, field };
    remove.onclick = (): void => {
      const index = this.rows.indexOf(row);
      this.remove(row);
      ((this.rows[index] ?? this.rows.at(-1))?.path ?? this.addButton).focus();
      this.changed(true);
    };
    this.rows.push(row);
    this.list.append(box);
    return row;
  }

  private remove(row: Row): void {
    this.rows.splice(this.rows.indexOf(row), 1);
    row.field.view.destroy();
    row.box.remove();
  }

  private changed(losesText = false): void {
    this.annotate();
    this.onChange(losesText);
  }

  private annotate(): void {
    find("#files small").textContent = `${this.rows.length} in ${ROOT}`;
    const faults = pathFaults(this.files);
    for (const [index, { path, fault }] of this.rows.entries()) {
      const words = faults[index]?.words ?? "";
      path.ariaInvalid = String(words !== "");
      // A screen reader would say it again at each keystroke.
      if (fault.textContent !== words) fault.textContent = words;
    }
  }
}
