description: Old lines that stand only above a context-only hunk are not taken.
safe:
  rules: [safe.anchor-binds]
  outcome: refused
