description: A composed name finds the decomposed file, in a decomposed directory.
unix_only: true
safe:
  rules: [safe.path-unicode]
  outcome: applied
