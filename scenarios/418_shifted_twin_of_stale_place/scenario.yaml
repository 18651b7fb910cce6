description: A twin that needs the same shift as a place that has changed may be the wrong one.
safe:
  rules: [safe.doubt-context]
  outcome: refused
  tree: unchanged
