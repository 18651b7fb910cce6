description: One file proves the escapes, and an Add has them too.
safe:
  rules: [safe.garbled-text]
  outcome: refused
  tree: unchanged
  mentions: ["n.py", "escaped"]
