description: Move writes the updated text at the new path and removes the old.
rules: [files.move, format.move]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM report.txt\n"
  stderr: ""
safe:
  outcome: applied
