description: A line that starts with a star is code unless a block comment is open.
safe:
  rules: [safe.misquoted-context]
  outcome: refused
  tree: unchanged
