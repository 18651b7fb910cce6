description: A hunk that only adds a placeholder is applied.
safe:
  rules: [safe.placeholder]
  outcome: applied
