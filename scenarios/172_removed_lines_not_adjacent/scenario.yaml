description: Old lines cannot skip a line of the file.
rules: [match.not-found]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/colours.txt:\nred\nblue\n"
safe:
  outcome: refused
  tree: unchanged
