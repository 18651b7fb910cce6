description: The old name is the new one with a suffix.
safe:
  rules: [safe.unified-names]
  outcome: applied
