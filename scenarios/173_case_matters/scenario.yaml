description: No tier ignores letter case.
rules: [match.not-found]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/colours.txt:\nGREEN\n"
safe:
  outcome: refused
  tree: unchanged
