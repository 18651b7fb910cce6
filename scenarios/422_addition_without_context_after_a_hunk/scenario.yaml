description: After another hunk, a bare addition may mean that place or the end.
safe:
  rules: [safe.no-context]
  outcome: refused
  tree: unchanged
