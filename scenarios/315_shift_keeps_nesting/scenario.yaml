description: A shift keeps the nesting among added lines, and empty ones empty.
safe:
  rules: [safe.indentation]
  outcome: applied
