description: Nor does an Add.
safe:
  rules: [safe.path-directory]
  outcome: refused
  tree: unchanged
  mentions: ["names a directory"]
