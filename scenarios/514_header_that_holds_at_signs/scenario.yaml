description: At signs within a header are its text.
safe:
  rules: [safe.closed-header]
  outcome: applied
