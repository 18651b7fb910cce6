description: An edit may consist of trailing whitespace alone.
rules: [text.added-verbatim]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM a.md\n"
  stderr: ""
safe:
  outcome: applied
