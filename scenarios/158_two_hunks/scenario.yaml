description: Each hunk of an Update is placed after the one before.
rules: [match.cursor]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM days\n"
  stderr: ""
safe:
  outcome: applied
