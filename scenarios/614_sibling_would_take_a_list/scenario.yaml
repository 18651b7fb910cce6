description: A key under another would take that key's items.
safe:
  rules: [safe.sibling]
  outcome: refused
  tree: unchanged
