description: A replacement needs its file.
safe:
  rules: [replace.not-found]
  outcome: refused
  tree: unchanged
