description: A diff stands between the markers, before an operation.
safe:
  rules: [safe.unified-diff]
  outcome: applied
