description: A diff lies between the markers, before an operation.
safe:
  rules: [safe.unified-diff]
  outcome: applied
