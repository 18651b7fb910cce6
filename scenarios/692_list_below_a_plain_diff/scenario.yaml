description: The same holds without a header of git, after an empty line.
safe:
  rules: [safe.unified-counts]
  outcome: applied
