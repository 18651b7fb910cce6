description: A hunk may replace code by a comment that gives a reason.
safe:
  rules: [safe.placeholder]
  outcome: applied
