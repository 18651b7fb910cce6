description: An empty line between two operations is no part of either.
safe:
  rules: [safe.idle-lines]
  outcome: applied
