description: Stars that take the place of no value are written.
safe:
  rules: [safe.mask]
  outcome: applied
