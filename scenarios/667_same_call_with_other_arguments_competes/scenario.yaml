description: A line that may be the same one, since changed, refuses the shifted match.
safe:
  rules: [safe.lookalike]
  outcome: refused
  tree: unchanged
