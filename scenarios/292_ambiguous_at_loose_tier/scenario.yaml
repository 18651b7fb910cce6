description: Two places that both match loosely are ambiguous.
safe:
  rules: [safe.ambiguity]
  outcome: refused
