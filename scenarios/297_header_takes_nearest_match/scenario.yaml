description: After a header with one place, the nearest of several matches is taken.
safe:
  rules: [safe.anchor]
  outcome: applied
