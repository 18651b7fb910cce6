description: The delimiter of the wrapper may be in single quotes.
rules: [format.heredoc]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA cost\n"
  stderr: ""
safe:
  outcome: applied
