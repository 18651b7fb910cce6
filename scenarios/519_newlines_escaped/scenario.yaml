description: The whole patch is one line.
safe:
  rules: [safe.named-causes]
  outcome: refused
  tree: unchanged
  mentions: ["escaped"]
