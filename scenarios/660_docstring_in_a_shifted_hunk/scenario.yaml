description: A docstring is indented with the code around it.
safe:
  rules: [safe.literals]
  outcome: applied
