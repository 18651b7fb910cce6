description: A hunk that mends indentation is written as it is, however it miscounts the old.
safe:
  rules: [safe.indentation]
  outcome: applied
