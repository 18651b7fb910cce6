description: A hunk that quotes a value may mask it.
safe:
  rules: [safe.mask]
  outcome: applied
