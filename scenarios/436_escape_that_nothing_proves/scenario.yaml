description: The added line has an escape that the context does not explain.
safe:
  rules: [safe.garbled-text]
  outcome: refused
  tree: unchanged
  mentions: ["escaped"]
