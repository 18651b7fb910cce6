description: A replacement that quotes a value has seen it, and may mask it.
safe:
  rules: [safe.mask]
  outcome: applied
