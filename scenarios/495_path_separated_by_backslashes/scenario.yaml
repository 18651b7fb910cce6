description: Backslashes separate the names of a new file.
safe:
  rules: [safe.path-backslashes]
  outcome: applied
