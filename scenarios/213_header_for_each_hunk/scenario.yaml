description: Each hunk may have a header of its own.
rules: [match.header, match.cursor]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM io.py\n"
  stderr: ""
safe:
  outcome: applied
