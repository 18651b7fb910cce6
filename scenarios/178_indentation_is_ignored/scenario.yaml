description: A removed line matches at another indentation.
rules: [match.surrounding-whitespace]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM a.js\n"
  stderr: ""
safe:
  outcome: applied
