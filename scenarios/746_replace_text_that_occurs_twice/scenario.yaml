description: An old text must occur once, unless more is asked for.
safe:
  rules: [replace.count]
  outcome: refused
  tree: unchanged
