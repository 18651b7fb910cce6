// The Agents SDK's applyDiff, from the module named, as a command for the scoreboard. The envelope
// and the files are its caller's business, so this does the least that Updates need.
const { readFileSync, writeFileSync } = require("node:fs");

const { applyDiff } = require(process.argv[2]);

const [REFUSED, CRASHED] = [1, 70];
const UPDATE =
  /(?<=\n)\*\*\* Update File: ([^\n]+)\n(.*?\n)(?=\*\*\* (?:Update File: |End Patch))/gs;

try {
  for (const [, path, hunks] of readFileSync(0, "utf8").matchAll(UPDATE)) {
    writeFileSync(path, applyDiff(readFileSync(path, "utf8"), hunks));
  }
} catch (error) {
  console.error(error);
  process.exitCode = error.constructor === Error && !error.code ? REFUSED : CRASHED;
}
