description: The text after wrong numbers can still pick the place.
safe:
  rules: [safe.header-numbers]
  outcome: applied
