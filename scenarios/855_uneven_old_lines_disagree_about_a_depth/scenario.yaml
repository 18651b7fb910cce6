description: Two old lines that are written level lie at two depths, and the added line could follow either.
safe:
  rules: [replace.unclear-indentation]
  outcome: refused
  tree: unchanged
