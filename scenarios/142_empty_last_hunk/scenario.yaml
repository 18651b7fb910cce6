description: A hunk needs a line before the patch ends.
rules: [format.update]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 7: Update hunk does not contain any lines\n"
safe:
  outcome: refused
  tree: unchanged
