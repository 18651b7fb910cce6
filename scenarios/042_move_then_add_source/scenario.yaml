description: The path that a Move frees can be added again.
rules: [files.order]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA notes.txt\nM notes.old\n"
  stderr: ""
safe:
  outcome: applied
