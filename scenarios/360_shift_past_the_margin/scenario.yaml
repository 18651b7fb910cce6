description: An added line that the shift would push left of the margin is refused.
safe:
  rules: [safe.unclear-indentation]
  outcome: refused
