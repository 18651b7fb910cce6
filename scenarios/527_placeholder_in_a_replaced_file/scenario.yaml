description: A file would be replaced by one that only refers to its code.
safe:
  rules: [safe.placeholder]
  outcome: refused
  tree: unchanged
  mentions: ["placeholder"]
