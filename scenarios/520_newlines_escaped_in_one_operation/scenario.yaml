description: The lines of an Add do not become part of its path.
safe:
  rules: [safe.named-causes]
  outcome: refused
  tree: unchanged
  mentions: ["escaped"]
