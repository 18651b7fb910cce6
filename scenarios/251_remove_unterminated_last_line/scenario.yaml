description: The removed line is the last and has no ending.
codex:
  rules: [text.final-newline]
  outcome: applied
  stdout: "Success. Updated the following files:\nM ver\n"
  stderr: ""
safe:
  rules: [safe.final-newline]
  outcome: applied
  tree: expected-safe
