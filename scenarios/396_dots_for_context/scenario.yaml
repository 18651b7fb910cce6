description: Dots in a context line stand for the lines that the file has there.
safe:
  rules: [safe.skipped-context]
  outcome: applied
