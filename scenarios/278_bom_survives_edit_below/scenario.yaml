description: A byte order mark stays when a later line changes.
rules: [text.context-kept]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM a.csv\n"
  stderr: ""
safe:
  outcome: applied
