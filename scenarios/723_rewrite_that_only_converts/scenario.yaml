description: A rewrite with the same text converts the file.
safe:
  rules: [safe.rewrite-format]
  outcome: applied
