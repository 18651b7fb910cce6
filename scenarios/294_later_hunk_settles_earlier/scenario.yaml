description: A repeated line has one place above the next hunk.
safe:
  rules: [safe.sequence]
  outcome: applied
