description: A repeated line has one place below the hunk before.
safe:
  rules: [safe.sequence]
  outcome: applied
