description: A replacement that quotes a line may escape it.
safe:
  rules: [safe.garbled-rewrite]
  outcome: applied
