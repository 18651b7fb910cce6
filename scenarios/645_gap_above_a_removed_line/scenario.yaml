description: The error says where a gap ends.
safe:
  rules: [safe.unclear-gap, safe.errors]
  outcome: refused
  tree: unchanged
  mentions: ["lines 2 to 3"]
