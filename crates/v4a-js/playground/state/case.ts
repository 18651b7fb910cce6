/** All that the user has entered. Links hold it as JSON, so it may only gain fields and kinds. */

export interface SourceFile {
  path: string;
  text: string;
}

export type Edit = PatchEdit | Replacement;

export interface PatchEdit {
  kind: "patch";
  patch: string;
}

export interface Replacement {
  kind: "replace";
  path: string;
  old: string;
  new: string;
  all: boolean;
}

export interface Case {
  files: SourceFile[];
  edit: Edit;
}

/** A case as the tab keeps it. A link leaves out the other edit, since its sender cannot see it. */
export interface Work extends Case {
  /** What was entered under the kind of edit that is not chosen. */
  otherEdit?: Edit | undefined;
}

export function patchCase(files: SourceFile[], patch: string): Case {
  return { files, edit: { kind: "patch", patch } };
}

export function isEmpty(edit: Edit): boolean {
  return (edit.kind === "patch" ? edit.patch : edit.old + edit.new) === "";
}

export function isBlank({ files, edit, otherEdit }: Work): boolean {
  const hasFile = files.some(({ path, text }) => path !== "" || text !== "");
  return !hasFile && isEmpty(edit) && (otherEdit === undefined || isEmpty(otherEdit));
}

export function isCase(value: unknown): value is Case {
  const { files, edit } = Object(value) as Record<string, unknown>;
  return Array.isArray(files) && files.every(isSourceFile) && isEdit(edit);
}

function isSourceFile(value: unknown): boolean {
  const { path, text } = Object(value) as Record<string, unknown>;
  return typeof path === "string" && typeof text === "string";
}

function isEdit(value: unknown): boolean {
  const edit = Object(value) as Record<string, unknown>;
  const texts = edit.kind === "patch" ? [edit.patch] : [edit.path, edit.old, edit.new];
  const isOfAKind =
    edit.kind === "patch" || (edit.kind === "replace" && typeof edit.all === "boolean");
  return isOfAKind && texts.every((text) => typeof text === "string");
}
