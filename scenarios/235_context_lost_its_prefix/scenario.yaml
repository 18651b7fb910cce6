description: Context lines are one space short, and the added line is right.
codex:
  rules: [text.added-verbatim]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.indentation]
  outcome: applied
