description: A gap above the removed line is refused, though it stays in the item that the context names.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
