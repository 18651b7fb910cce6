description: With a count, just that many occurrences are replaced.
safe:
  rules: [replace.count]
  outcome: applied
