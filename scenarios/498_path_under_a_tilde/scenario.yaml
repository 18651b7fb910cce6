description: No directory named by a tilde is created.
safe:
  rules: [safe.path-foreign]
  outcome: refused
  tree: unchanged
  mentions: ["~"]
