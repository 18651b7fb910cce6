description: Dots that occur in the file are a line like any other.
safe:
  rules: [safe.skipped-context]
  outcome: applied
