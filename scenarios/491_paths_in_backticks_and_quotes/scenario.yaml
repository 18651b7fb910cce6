description: Backticks and quotes around a path are not its name.
safe:
  rules: [safe.path-quotes]
  outcome: applied
