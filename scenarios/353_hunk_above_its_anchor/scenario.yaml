description: Old lines that occur only above a context-only hunk are not taken.
safe:
  rules: [safe.anchor-binds]
  outcome: refused
