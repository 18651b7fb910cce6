description: The removed line has a Latin letter for a Cyrillic one.
safe:
  rules: [safe.named-causes]
  outcome: refused
  tree: unchanged
  mentions: ["0430"]
