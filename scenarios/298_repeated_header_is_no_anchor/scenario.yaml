description: A header with two places settles nothing.
safe:
  rules: [safe.anchor, safe.ambiguity]
  outcome: refused
