description: A line that is no whole sibling is not put between a function and its body.
safe:
  rules: [safe.sibling]
  outcome: refused
  tree: unchanged
