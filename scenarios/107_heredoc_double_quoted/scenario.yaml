description: The delimiter of the wrapper may be in double quotes.
rules: [format.heredoc]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM notes.txt\n"
  stderr: ""
safe:
  outcome: applied
