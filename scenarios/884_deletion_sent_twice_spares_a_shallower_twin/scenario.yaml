description: A deletion that was made does not go on to a twin with less indentation.
safe:
  rules: [replace.repeat]
  outcome: refused
  tree: unchanged
