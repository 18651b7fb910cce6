description: An @@ followed only by spaces has no header.
rules: [format.hunk-start, format.padding]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM notes.txt\n"
  stderr: ""
safe:
  outcome: applied
