description: Two equal hunks take an exact place and one with a trailing space.
safe:
  rules: [safe.sequence]
  outcome: applied
