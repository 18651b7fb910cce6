description: Added lines may come before the lines that they replace.
rules: [format.hunk-lines]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM colours.txt\n"
  stderr: ""
safe:
  outcome: applied
