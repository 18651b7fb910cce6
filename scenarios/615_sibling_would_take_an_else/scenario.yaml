description: A block below the anchor's would take its else.
safe:
  rules: [safe.sibling]
  outcome: refused
  tree: unchanged
