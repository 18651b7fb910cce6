description: End of File cannot be all of a hunk.
rules: [format.end-of-file]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 4: Update hunk does not contain any lines\n"
safe:
  outcome: refused
  tree: unchanged
