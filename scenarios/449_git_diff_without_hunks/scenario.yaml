description: Headers alone rename a file, add an empty one and delete an empty one.
safe:
  rules: [safe.unified-diff]
  outcome: applied
