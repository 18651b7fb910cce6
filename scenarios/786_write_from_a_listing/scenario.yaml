description: A write carries a listing's line numbers.
safe:
  rules: [safe.tool-output]
  outcome: refused
  tree: unchanged
