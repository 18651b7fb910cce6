description: A hunk that mended a double escape does not remove the remaining one.
safe:
  rules: [safe.already-applied, safe.entities]
  outcome: refused
  tree: unchanged
