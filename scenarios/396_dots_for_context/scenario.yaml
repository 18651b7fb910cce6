description: Dots in a context line represent the lines that the file has there.
safe:
  rules: [safe.skipped-context]
  outcome: applied
