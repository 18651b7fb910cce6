description: A call of another function does not compete with the only match.
safe:
  rules: [safe.lookalike]
  outcome: applied
