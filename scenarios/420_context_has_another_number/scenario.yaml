description: A line with another number speaks of another thing.
safe:
  rules: [safe.another-name]
  outcome: refused
  tree: unchanged
  mentions: ["[boiler1]"]
