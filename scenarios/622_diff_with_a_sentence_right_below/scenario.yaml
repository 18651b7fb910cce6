description: A sentence right below a complete diff is prose.
safe:
  rules: [safe.unified-diff]
  outcome: applied
