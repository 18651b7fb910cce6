description: A header moves the search past its line.
rules: [match.header]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM io.py\n"
  stderr: ""
safe:
  outcome: applied
