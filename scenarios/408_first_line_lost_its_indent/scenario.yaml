description: Only the first line is at the margin, so added lines stay as written.
safe:
  rules: [safe.indentation]
  outcome: applied
