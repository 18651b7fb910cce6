description: A line that the file has plain comes back with escaped quotes.
safe:
  rules: [safe.garbled-rewrite]
  outcome: refused
  tree: unchanged
