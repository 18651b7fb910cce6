description: Only ASCII can be added to a file of unknown encoding.
safe:
  rules: [replace.encoding]
  outcome: refused
  tree: unchanged
