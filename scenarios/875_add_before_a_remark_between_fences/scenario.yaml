description: The model leaves its code block to talk between two operations.
safe:
  rules: [safe.add-wrapper]
  outcome: refused
  tree: unchanged
