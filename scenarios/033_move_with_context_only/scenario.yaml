description: A hunk that changes nothing lets a Move rename a file as it is.
rules: [files.move]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM palette.txt\n"
  stderr: ""
safe:
  outcome: applied
