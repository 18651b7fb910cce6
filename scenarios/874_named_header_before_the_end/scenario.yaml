description: A last header with a name announces a hunk that is missing.
safe:
  rules: [safe.idle-lines, format.update]
  outcome: refused
  tree: unchanged
