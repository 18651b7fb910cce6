description: If no line changes, each keeps its own ending.
safe:
  rules: [safe.rewrite-format]
  outcome: applied
  tree: unchanged
