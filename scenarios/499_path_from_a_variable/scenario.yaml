description: No directory named after a variable is created.
safe:
  rules: [safe.path-foreign]
  outcome: refused
  tree: unchanged
  mentions: ["variables"]
