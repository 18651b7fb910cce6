description: An Update needs a hunk or a Move.
rules: [format.update]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 2: Update file hunk for path 'notes.txt' is empty\n"
safe:
  outcome: refused
  tree: unchanged
