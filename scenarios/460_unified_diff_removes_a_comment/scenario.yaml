description: A removed comment and an added line look like a header.
safe:
  rules: [safe.unified-counts]
  outcome: applied
