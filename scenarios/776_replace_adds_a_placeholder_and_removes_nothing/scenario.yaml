description: A placeholder that replaces nothing is written.
safe:
  rules: [safe.placeholder]
  outcome: applied
