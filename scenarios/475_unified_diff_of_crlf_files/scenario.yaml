description: Carriage returns in the lines of a diff belong to its files.
safe:
  rules: [safe.unified-diff]
  outcome: applied
