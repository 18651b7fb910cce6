description: A repeated deletion that starts inside a line does not go on to a twin.
safe:
  rules: [replace.repeat]
  outcome: refused
  tree: unchanged
