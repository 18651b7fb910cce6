description: A document may leave code out of a new fenced example.
safe:
  rules: [safe.placeholder]
  outcome: applied
