description: A comment that tells of work may replace code.
safe:
  rules: [safe.placeholder]
  outcome: applied
