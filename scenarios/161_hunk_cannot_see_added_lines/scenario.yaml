description: A hunk does not match what an earlier hunk of the same Update added.
rules: [match.cursor, match.not-found]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/colours.txt:\npink\n"
safe:
  outcome: refused
  tree: unchanged
