description: A comment takes the place of a function that the write drops.
safe:
  rules: [safe.placeholder]
  outcome: refused
  tree: unchanged
  mentions: ["placeholder"]
