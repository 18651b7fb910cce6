/** All that the user has entered. Links hold it as JSON, so it may only gain fields and kinds. */

export interface SourceFile {
  path: string;
  text: string;
}

export interface Edit {
  kind: "patch";
  patch: string;
}

export interface Case {
  files: SourceFile[];
  edit: Edit;
}

export function patchCase(files: SourceFile[], patch: string): Case {
  return { files, edit: { kind: "patch", patch } };
}

export function isEmpty(edit: Edit): boolean {
  return edit.patch === "";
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
  const { kind, patch } = Object(value) as Record<string, unknown>;
  return kind === "patch" && typeof patch === "string";
}
