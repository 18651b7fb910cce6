description: The hunk is indented with spaces and the file with tabs.
codex:
  rules: [text.added-verbatim]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.indentation]
  outcome: applied
  tree: expected-safe
