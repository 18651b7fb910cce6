description: A gap below a rewritten line is refused, whatever lines are added above it.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
