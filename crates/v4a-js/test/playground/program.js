/** Compares the page with the program, run on a real directory. */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join, posix } from "node:path";

import { readFiles, scratch, tool, writeFiles } from "../support.js";
import { PROFILES } from "./driver.js";

/** Returns the verdicts. */
export async function assertAsProgram(t, playground, files, patch) {
  const verdicts = await playground.verdicts();
  for (const [index, profile] of PROFILES.entries()) {
    const shown = {
      verdict: verdicts[index],
      message: await playground.lines(`#${profile} .message`),
      tabs: await playground.tabs(profile),
    };
    const expected = byProgram(t, profile, Object.fromEntries(files), patch);
    assert.deepEqual({ files, patch, profile, ...shown }, { files, patch, profile, ...expected });
  }
  return verdicts;
}

function byProgram(t, profile, before, input) {
  const sandbox = scratch(t);
  const cwd = join(sandbox, "project");
  mkdirSync(cwd);
  writeFiles(cwd, before);
  const args = ["apply", "--json", "--diff", "--profile", profile];
  const env = { ...process.env, GIT_CEILING_DIRECTORIES: sandbox };
  const { stdout } = spawnSync(tool("v4a"), args, { cwd, env, input, encoding: "utf8" });
  const { ok, errors, message, diff } = JSON.parse(stdout.replaceAll(sandbox, ""));
  const tabs = diff ? { Diff: diff } : {};
  for (const [inSandbox, text] of Object.entries(readFiles(sandbox))) {
    const path = posix.relative("project", inSandbox);
    if (text !== before[path]) tabs[path in before ? path : `${path} (new)`] = text;
  }
  const after = readFiles(cwd);
  for (const path of Object.keys(before)) if (!(path in after)) tabs[`${path} (deleted)`] = null;
  return {
    verdict: ok ? "applied" : `refused: ${errors[0].code}`,
    // The page has no flags to hint at.
    message: message.replace(/\n\nHint: --.*$/, "").replace(/\n$/, ""),
    tabs,
  };
}
