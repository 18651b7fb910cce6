description: A comment at the end of one function does not belong to the next.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
