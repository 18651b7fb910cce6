description: The whole hunk has lost its indentation.
codex:
  rules: [match.surrounding-whitespace, text.added-verbatim]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.indentation]
  outcome: applied
  tree: expected-safe
