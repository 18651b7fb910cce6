description: A line in the middle of a hunk lacks its prefix.
codex:
  rules: [format.hunk-lines]
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 6: Expected update hunk to start with a @@ context marker, got: 'new line'\n"
safe:
  rules: [safe.missing-prefix]
  outcome: refused
  tree: unchanged
  mentions: ["new line", "6"]
