description: A skipped brace is a gap, and not the next brace with odd indentation.
safe:
  rules: [safe.unclear-gap, safe.weak-rivals]
  outcome: refused
  tree: unchanged
