description: The header is also the first context line.
codex:
  rules: [match.header]
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/f:\ndef first():\n    go()\n"
safe:
  rules: [safe.header-scope]
  outcome: applied
  tree: expected-safe
