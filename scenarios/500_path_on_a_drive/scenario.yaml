description: No file named after a path of Windows is created.
unix_only: true
safe:
  rules: [safe.path-foreign]
  outcome: refused
  tree: unchanged
