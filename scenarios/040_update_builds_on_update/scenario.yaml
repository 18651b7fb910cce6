description: A second Update matches the lines that the first added.
rules: [files.order]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM notes.txt\nM notes.txt\n"
  stderr: ""
safe:
  outcome: applied
