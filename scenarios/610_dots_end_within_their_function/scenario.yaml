description: The line after the dots occurs in this function and in the next.
safe:
  rules: [safe.skipped-context]
  outcome: applied
