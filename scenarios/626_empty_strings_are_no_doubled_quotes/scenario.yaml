description: Source that has empty strings is left alone.
safe:
  rules: [safe.garbled-text]
  outcome: applied
