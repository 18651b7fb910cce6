description: The file lacks a final newline, and the edit is above.
codex:
  rules: [text.final-newline]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.final-newline]
  outcome: applied
  tree: expected-safe
