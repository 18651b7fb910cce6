description: An inner header must lie in the block of the outer one.
safe:
  rules: [safe.nested-headers]
  outcome: refused
  tree: unchanged
