description: A comment that only has the words of a placeholder may replace code.
safe:
  rules: [safe.placeholder]
  outcome: applied
