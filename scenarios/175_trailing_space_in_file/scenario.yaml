description: Whitespace at the end of a line of the file is ignored.
rules: [match.trailing-whitespace]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM a.c\n"
  stderr: ""
safe:
  outcome: applied
