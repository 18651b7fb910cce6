description: Each quote is written twice, in the context and in the added line.
safe:
  rules: [safe.garbled-text]
  outcome: refused
  tree: unchanged
  mentions: ["doubled"]
