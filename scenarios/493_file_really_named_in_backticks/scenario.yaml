description: A file whose name has backticks wins over the one without.
safe:
  rules: [safe.path-quotes]
  outcome: applied
