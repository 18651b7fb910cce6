description: One column deeper than its neighbour is no level.
safe:
  rules: [safe.allowed-depth]
  outcome: refused
  tree: unchanged
