description: A header does not choose between two places in its own block.
safe:
  rules: [safe.ambiguity, safe.header-scope]
  outcome: refused
  tree: unchanged
  mentions: ["3", "5"]
