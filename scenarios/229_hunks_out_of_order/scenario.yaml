description: The second hunk belongs above the first.
codex:
  rules: [match.cursor]
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/f:\na\nb\n"
safe:
  rules: [safe.reorder]
  outcome: applied
  tree: expected-safe
