description: A hunk whose old lines are absent is refused, and the error quotes them.
rules: [match.not-found, output.errors]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/colours.txt:\nred\npurple\n"
safe:
  outcome: refused
  tree: unchanged
