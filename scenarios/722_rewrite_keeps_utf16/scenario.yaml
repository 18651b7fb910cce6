description: A rewrite keeps UTF-16.
safe:
  rules: [safe.rewrite-format]
  outcome: applied
