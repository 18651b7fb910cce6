description: They do so too where the hunk has moved.
safe:
  rules: [safe.literal]
  outcome: applied
