description: Escaped quotes in a line that the file never had are written.
safe:
  rules: [safe.garbled-rewrite]
  outcome: applied
