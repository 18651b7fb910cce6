description: A write does not replace a directory.
safe:
  rules: [write.content]
  outcome: refused
  tree: unchanged
