description: Only one prefix is dropped from the path of a new file.
safe:
  rules: [safe.unified-names]
  outcome: applied
