description: The file spells an accent with a combining mark, and the context does not.
codex:
  rules: [match.not-found]
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/f:\ncafé\nx\n"
safe:
  rules: [safe.nfc]
  outcome: applied
  tree: expected-safe
