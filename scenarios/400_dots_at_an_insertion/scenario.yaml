description: Dots next to an insertion leave its place open.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
