description: Only the first character of a hunk line is its prefix.
rules: [format.hunk-lines]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM q.sql\n"
  stderr: ""
safe:
  outcome: applied
