description: A Move without hunks renames a binary file untouched.
rules: [difference.plain-move]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM d/g\n"
  stderr: ""
safe:
  outcome: applied
