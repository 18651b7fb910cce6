description: A diff outside an envelope is not dropped, nor joined to it.
safe:
  rules: [safe.stray-operation]
  outcome: refused
  tree: unchanged
