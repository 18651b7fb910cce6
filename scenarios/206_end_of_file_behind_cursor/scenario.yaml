description: End of File does not reach back over lines that a hunk has used.
rules: [match.end-of-file, match.cursor]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/colours.txt:\nblue\n"
safe:
  outcome: refused
  tree: unchanged
