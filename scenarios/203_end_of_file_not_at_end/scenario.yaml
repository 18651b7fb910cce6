description: End of File refuses old lines that occur only in the middle.
rules: [match.end-of-file]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/colours.txt:\ngreen\n"
safe:
  outcome: refused
  tree: unchanged
