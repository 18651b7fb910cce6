description: The error names the limit on a gap, and where the gap ends.
safe:
  rules: [safe.errors]
  outcome: refused
  tree: unchanged
  mentions: ["lines 3 to 20", "12 lines"]
