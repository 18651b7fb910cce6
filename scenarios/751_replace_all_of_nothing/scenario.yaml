description: Even with all, the old text must occur.
safe:
  rules: [replace.count, replace.not-found]
  outcome: refused
  tree: unchanged
