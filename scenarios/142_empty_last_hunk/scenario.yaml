description: A bare @@ comes right before the end of the patch.
codex:
  rules: [format.update]
  outcome: refused
  tree: unchanged
  stdout: ""
  stderr: "Invalid patch hunk on line 7: Update hunk does not contain any lines\n"
safe:
  rules: [safe.idle-lines]
  outcome: applied
