description: Only the first plus of a line is its prefix.
rules: [format.add]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA count.c\n"
  stderr: ""
safe:
  outcome: applied
