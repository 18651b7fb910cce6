description: An item of a list is quoted with one dash, not two.
safe:
  rules: [safe.named-causes]
  outcome: refused
  tree: unchanged
  mentions: ["-- eggs"]
