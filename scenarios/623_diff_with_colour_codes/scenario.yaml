description: The diff was copied from a terminal with its colours.
safe:
  rules: [safe.named-causes]
  outcome: refused
  tree: unchanged
  mentions: ["colour"]
