description: By indentation alone, the anchor's block ends inside a string.
safe:
  rules: [safe.sibling]
  outcome: refused
  tree: unchanged
