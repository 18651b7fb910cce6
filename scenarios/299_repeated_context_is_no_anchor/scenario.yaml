description: A hunk of context alone with two places settles nothing.
safe:
  rules: [safe.anchor, safe.ambiguity]
  outcome: refused
