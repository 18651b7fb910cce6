description: The last operation fails after a Delete and an Add.
codex:
  rules: [files.partial]
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/f:\nzzz\n"
safe:
  rules: [safe.all-or-nothing]
  outcome: refused
  tree: unchanged
