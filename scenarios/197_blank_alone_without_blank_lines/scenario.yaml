description: Old lines that are one empty line, in a file with none, insert at the cursor.
rules: [match.trailing-blank]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM colours.txt\n"
  stderr: ""
