description: A fenced diff lies between sentences and a list.
safe:
  rules: [safe.unified-diff]
  outcome: applied
