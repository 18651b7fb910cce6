description: An Add has context and removed lines.
safe:
  rules: [safe.hunk-in-add]
  outcome: refused
  tree: unchanged
  mentions: ["Update File"]
