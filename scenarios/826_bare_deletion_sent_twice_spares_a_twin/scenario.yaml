description: A deletion without context is not re-indented to fit another line.
safe:
  rules: [replace.repeat]
  outcome: refused
  tree: unchanged
