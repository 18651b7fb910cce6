description: A bare diff is short of its counts and ends on a changed line.
safe:
  rules: [safe.unified-cut-off]
  outcome: refused
  tree: unchanged
  mentions: ["cut off"]
