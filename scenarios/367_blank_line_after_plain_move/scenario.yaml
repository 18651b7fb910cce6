description: An empty line after a Move leaves it a rename.
safe:
  rules: [safe.idle-lines]
  outcome: applied
