description: Any order of hunks works when each has one place.
safe:
  rules: [safe.reorder]
  outcome: applied
