description: After End of File, more lines need a new @@.
rules: [format.end-of-file]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 6: Expected update hunk to start with a @@ context marker, got: '+navy'\n"
safe:
  outcome: refused
  tree: unchanged
