description: The removed line stands only in the section after the one that the context is in.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
