description: A line comes back as UTF-8 that was read as Windows-1252.
safe:
  rules: [safe.garbled-rewrite]
  outcome: refused
  tree: unchanged
