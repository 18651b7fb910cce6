description: Move must come before the hunks.
rules: [format.move]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 6: Expected update hunk to start with a @@ context marker, got: '*** Move to: b'\n"
safe:
  outcome: refused
  tree: unchanged
