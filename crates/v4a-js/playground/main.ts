/** The playground's inputs. */

import { corpus } from "../js/conformance.js";
import { parse } from "../js/index.js";
import { resultOf } from "./result.js";

const FIRST_SCENARIO = "315_shift_keeps_nesting";
const scenarios = new Map(corpus.cases.map((each) => [each.name, each]));
const picker = find<HTMLSelectElement>("#scenario");
const patchField = find<HTMLTextAreaElement>("#patch");
/** A field turns every line ending into LF, so a scenario's own text holds until it is edited. */
const originals = new WeakMap<HTMLTextAreaElement, [shown: string, exact: string]>();

function find<T extends Element>(selector: string, within: ParentNode = document): T {
  return within.querySelector(selector) as T;
}

function fill(field: HTMLTextAreaElement, text: string): void {
  field.value = text;
  originals.set(field, [field.value, text]);
}

function textOf(field: HTMLTextAreaElement): string {
  const original = originals.get(field);
  return original?.[0] === field.value ? original[1] : field.value;
}

function addFile(path: string, content: string): void {
  const row = find(".file", find<HTMLTemplateElement>("#file").content).cloneNode(true) as Element;
  find<HTMLInputElement>("input", row).value = path;
  fill(find("textarea", row), content);
  find("button", row).addEventListener("click", () => {
    row.remove();
    edited();
  });
  find("#files").append(row);
}

function filesFor(patch: string): Map<string, string> {
  const rows = [...document.querySelectorAll("#files .file")].map((row) => ({
    path: find<HTMLInputElement>("input", row).value,
    content: textOf(find("textarea", row)),
  }));
  const unclaimed = existingPaths(patch).filter((path) => rows.every((row) => row.path !== path));
  const named = rows.map(
    ({ path, content }) => [path || unclaimed.shift() || "", content] as const,
  );
  return new Map(named.filter(([path]) => path));
}

function existingPaths(patch: string): string[] {
  try {
    return [
      ...new Set(parse(patch).operations.flatMap(({ op, path }) => (op === "add" ? [] : path))),
    ];
  } catch {
    // Both profiles will show the error.
    return [];
  }
}

function show(): void {
  const patch = textOf(patchField);
  const files = filesFor(patch);
  for (const profile of ["safe", "codex"] as const) {
    find(`#${profile}`).replaceChildren(...(patch ? resultOf(profile, patch, files) : []));
  }
}

function pick(): void {
  const scenario = scenarios.get(picker.value);
  find("#description").textContent = scenario?.description ?? "";
  find("#files").replaceChildren();
  for (const [path, content] of Object.entries(scenario?.files ?? { "": "" }))
    addFile(path, content);
  fill(patchField, scenario?.patch ?? "");
  show();
}

function edited(): void {
  picker.value = find("#description").textContent = "";
  show();
}

picker.append(...[...scenarios.keys()].map((name) => new Option(name.replaceAll("_", " "), name)));
picker.value = FIRST_SCENARIO;
picker.addEventListener("change", pick);
find("main").addEventListener("input", edited);
find("#add").addEventListener("click", () => addFile("", ""));
pick();
