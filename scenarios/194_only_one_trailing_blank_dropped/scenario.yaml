description: The hunk ends in two empty lines that the file lacks.
codex:
  rules: [match.trailing-blank]
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/colours.txt:\nred\ngreen\n\n\n"
safe:
  rules: [safe.blank-context]
  outcome: applied
  tree: expected-safe
