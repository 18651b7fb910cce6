description: A function under a decorator would take it from the function that has it.
safe:
  rules: [safe.sibling]
  outcome: refused
  tree: unchanged
