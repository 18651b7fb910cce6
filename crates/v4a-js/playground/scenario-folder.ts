/** A case and its results as a scenario folder. `docs/conformance.md` has the format. */

import { stringify } from "yaml";

import { PROFILES, type Ran, type Results } from "./engine/result.js";
import type { Case, Edit } from "./state/case.js";
import { ROOT, placed } from "./state/paths.js";

export const FOLDER = "playground_case";

type Texts = Map<string, string>;

const ROOT_IN_A_HEADER = new RegExp(`^((?:\\*\\*\\* [\\w ]+:|---|\\+\\+\\+) )${ROOT}(?=/)`, "gm");
const ROOT_IN_A_PATH = new RegExp(`^${ROOT}(?=/)`);

/** Each file's text, by its path in the folder. */
export function scenarioFolder({ files, edit }: Case, results: Results): Texts {
  const input = placed(files);
  const { name, text, hasRoot } = fileOf(edit);
  const folder: Texts = new Map([[name, text]]);
  const store = (directory: string, texts: Texts): void =>
    texts.forEach((text, path) => folder.set(`${directory}/${path}`, text));
  store("input", input);
  const manifest: Record<string, unknown> = {
    description: "Recorded in the playground.",
    absolute_paths: hasRoot ? true : undefined,
  };
  // A scenario of replacements holds for `safe` only.
  const profiles = edit.kind === "patch" ? PROFILES : (["safe"] as const);
  for (const profile of profiles) {
    const { stored, entries } = treeAfter(input, results[profile]);
    const outcome = results[profile].outcome.ok ? "applied" : "refused";
    const isUnchanged = !results[profile].changes.length;
    const tree = isUnchanged ? "unchanged" : stored.size ? `expected-${profile}` : "empty";
    if (!isUnchanged) store(tree, stored);
    manifest[profile] = { outcome, tree, entries: entries.size ? entries : undefined };
  }
  folder.set("scenario.yaml", stringify(manifest));
  return folder;
}

/** The file that holds the edit. A scenario runs in another directory, which `{{root}}` stands for. */
function fileOf(edit: Edit): { name: string; text: string; hasRoot: boolean } {
  if (edit.kind === "patch") {
    const text = edit.patch.replace(ROOT_IN_A_HEADER, "$1{{root}}");
    return { name: "patch.txt", text, hasRoot: text !== edit.patch };
  }
  const path = edit.path.replace(ROOT_IN_A_PATH, "{{root}}");
  const replacement = { op: "replace", path, old: edit.old, new: edit.new, all: edit.all };
  const text = `${JSON.stringify([replacement], null, 2)}\n`;
  return { name: "edits.json", text, hasRoot: path !== edit.path };
}

/** What a directory cannot store is declared: files outside the root, and empty directories. */
function treeAfter(input: Texts, ran: Ran): { stored: Texts; entries: Map<string, object> } {
  const stored = new Map(input);
  const entries = new Map<string, object>();
  for (const { path, after } of ran.changes) {
    if (after === undefined) stored.delete(path);
    else if (path.startsWith("../")) entries.set(path, { text: after });
    else stored.set(path, after);
  }
  for (const path of ran.emptyDirectories) entries.set(path, { kind: "directory" });
  return { stored, entries };
}
