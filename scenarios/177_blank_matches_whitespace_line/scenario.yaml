description: An empty context line matches a line of spaces, which stays.
rules: [match.trailing-whitespace, text.context-kept]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM a.py\n"
  stderr: ""
safe:
  outcome: applied
