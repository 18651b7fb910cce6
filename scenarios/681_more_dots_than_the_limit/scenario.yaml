description: The error names the limit on lines of dots.
safe:
  rules: [safe.errors]
  outcome: refused
  tree: unchanged
  mentions: ["16 lines of dots"]
