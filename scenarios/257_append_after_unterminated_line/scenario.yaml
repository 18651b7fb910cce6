description: A line is added below a last line that has no ending.
codex:
  rules: [text.final-newline]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.final-newline]
  outcome: applied
  tree: expected-safe
