description: A file's bytes say whether it is binary, and its name does not.
safe:
  rules: [safe.binary-rewrite]
  outcome: applied
