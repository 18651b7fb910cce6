description: The body of a new block would be level with its opening line.
safe:
  rules: [replace.inside-indentation]
  outcome: refused
  tree: unchanged
