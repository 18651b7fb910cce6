description: Two readings of one gap that start at one line are refused.
safe:
  rules: [safe.doubt-nested]
  outcome: refused
  tree: unchanged
