description: The only line that comes back has a question mark in place of its accent.
safe:
  rules: [safe.undecoded]
  outcome: refused
  tree: unchanged
