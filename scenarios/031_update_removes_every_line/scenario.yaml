description: A file whose lines are all removed stays, empty.
rules: [files.update, text.final-newline]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM colours.txt\n"
  stderr: ""
safe:
  outcome: applied
