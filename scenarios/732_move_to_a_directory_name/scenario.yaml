description: A move to a path that ends in a slash makes no file of that name.
safe:
  rules: [safe.path-directory]
  outcome: refused
  tree: unchanged
  mentions: ["names a directory"]
