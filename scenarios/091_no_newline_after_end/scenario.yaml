description: The last marker needs no line ending.
rules: [format.envelope]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM notes.txt\n"
  stderr: ""
safe:
  outcome: applied
