description: An empty file has nothing to lose.
safe:
  rules: [safe.fill-empty]
  outcome: applied
