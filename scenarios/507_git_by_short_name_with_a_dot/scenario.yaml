description: The directory of git is named with its short name and a dot.
safe:
  rules: [safe.git]
  outcome: refused
  tree: unchanged
