description: The hint names a function whose line has changed, and the old lines occur in another.
safe:
  rules: [safe.header-numbers]
  outcome: refused
  tree: unchanged
