description: The removed line occurs only in the item after the one that the context names.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
