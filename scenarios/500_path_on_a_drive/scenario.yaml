description: No file named after a path of Windows is created.
safe:
  rules: [safe.path-foreign]
  outcome: refused
  tree: unchanged
