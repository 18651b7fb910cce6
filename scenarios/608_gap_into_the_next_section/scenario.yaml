description: The removed line occurs only in the section after the one that the context is in.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
