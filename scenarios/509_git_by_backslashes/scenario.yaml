description: The directory of git is named with backslashes.
safe:
  rules: [safe.git]
  outcome: refused
  tree: unchanged
