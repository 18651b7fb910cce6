description: A count that the file does not bear out refuses the replacement.
safe:
  rules: [replace.count]
  outcome: refused
  tree: unchanged
