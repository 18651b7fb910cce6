description: An empty old text creates a missing file.
safe:
  rules: [replace.empty-old]
  outcome: applied
