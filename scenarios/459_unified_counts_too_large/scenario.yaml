description: Counts that are too large do not swallow the next header.
safe:
  rules: [safe.unified-counts]
  outcome: applied
