description: An old text that is like two places, and equal to neither, is refused.
safe:
  rules: [replace.loose]
  outcome: refused
  tree: unchanged
