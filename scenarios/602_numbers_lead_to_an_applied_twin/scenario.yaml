description: The numbers point at a place that has the result, and the old lines occur in another function.
safe:
  rules: [safe.header-numbers]
  outcome: refused
  tree: unchanged
