description: A deletion that leaves its line break does not go on to a twin either.
safe:
  rules: [replace.repeat]
  outcome: refused
  tree: unchanged
