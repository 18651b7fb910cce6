description: With all, each occurrence is replaced.
safe:
  rules: [replace.count]
  outcome: applied
