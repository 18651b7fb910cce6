description: Without a consistent map, added lines stay as written.
safe:
  rules: [safe.indentation]
  outcome: applied
