description: The prefixes of git are dropped from both ends of a move.
safe:
  rules: [safe.path-git-prefix]
  outcome: applied
