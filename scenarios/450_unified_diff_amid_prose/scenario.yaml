description: A fenced diff stands between sentences and a list.
safe:
  rules: [safe.unified-diff]
  outcome: applied
