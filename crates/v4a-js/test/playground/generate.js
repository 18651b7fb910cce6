/** Makes cases from seeds: a few files, and a patch with a model's slips. */

import { createHash } from "node:crypto";

import { patch } from "../support.js";

const PATHS = ["a", "b.py", "d/é"];
const LINES = ["def f():", "    go()", "    stop()", "x = 1", "", "\tnaïve 🙂", "end "];

export function generate(seed) {
  let draws = 0;
  const below = (limit) =>
    createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32LE() % limit;
  const pick = (choices) => choices[below(choices.length)];
  const files = PATHS.slice(below(PATHS.length)).map((path) => {
    const lines = Array.from({ length: 2 + below(5) }, () => pick(LINES));
    const ending = pick(["\n", "\n", "\r\n"]);
    return { path, lines, text: lines.join(ending) + pick([ending, ending, ""]) };
  });
  const hunk = ({ lines }) => {
    const at = below(lines.length);
    const old = pick([lines[at], lines[at], lines[at].trim(), "not there"]);
    const context = at > 0 && below(3) ? ` ${lines[at - 1]}\n` : "";
    return `@@\n${context}-${old}\n+new ${below(100)}`;
  };
  const update = (file) => `*** Update File: ${file.path}\n${hunk(file)}`;
  const operations = [
    update,
    update,
    update,
    (file) => `*** Update File: ${pick(["b/", "./"])}${file.path}\n${hunk(file)}`,
    (file) => `*** Update File: ${file.path}\n*** Move to: ${pick(["m/n", "../m"])}\n${hunk(file)}`,
    (file) => `*** Add File: ${pick(["n", "e/n", "../x", ".git/x", file.path])}\n+made`,
    (file) => `*** Delete File: ${file.path}`,
  ];
  const text = patch(files.map((file) => pick(operations)(file)).join("\n"));
  return {
    files: files.map(({ path, text }) => [path, text]),
    patch: below(5) ? text : text.replaceAll("\n", "\r\n"),
  };
}
