description: Two places that give the same file are not ambiguous.
safe:
  rules: [safe.ambiguity]
  outcome: applied
