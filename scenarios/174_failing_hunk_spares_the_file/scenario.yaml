description: When the second hunk fails, the first is not written either.
rules: [files.update, match.not-found]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/colours.txt:\nblack\n"
safe:
  outcome: refused
  tree: unchanged
