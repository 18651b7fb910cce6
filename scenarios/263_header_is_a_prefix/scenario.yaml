description: A header matches the start of a line, up to a word boundary.
rules: [difference.header-prefix]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  outcome: applied
