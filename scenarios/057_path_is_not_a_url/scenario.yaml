description: Percent signs and hashes in a path are literal.
rules: [format.path]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA a%20b#1\n"
  stderr: ""
safe:
  outcome: applied
