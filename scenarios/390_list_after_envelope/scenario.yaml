description: A list in prose directly after the end marker is ignored.
safe:
  rules: [safe.envelope]
  outcome: applied
