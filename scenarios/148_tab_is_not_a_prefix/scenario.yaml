description: A tab does not make a context line.
codex:
  rules: [format.hunk-lines]
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 5: Expected update hunk to start with a @@ context marker, got: '\tdraft'\n"
safe:
  rules: [safe.missing-prefix]
  outcome: refused
  tree: unchanged
