description: A phrase in brackets takes the place of sections that the write drops.
safe:
  rules: [safe.placeholder]
  outcome: refused
  tree: unchanged
  mentions: ["placeholder"]
