description: A new file ends before its first hunk.
safe:
  rules: [safe.unified-cut-off]
  outcome: refused
  tree: unchanged
  mentions: ["cut off"]
