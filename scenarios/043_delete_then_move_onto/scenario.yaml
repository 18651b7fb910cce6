description: Deleting the destination first makes room for a Move.
rules: [files.order]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM live.txt\nD live.txt\n"
  stderr: ""
safe:
  outcome: applied
