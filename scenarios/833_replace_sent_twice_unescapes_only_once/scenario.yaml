description: An edit that mended a double escape does not remove the remaining one.
safe:
  rules: [replace.repeat]
  outcome: refused
  tree: unchanged
