description: A file that is renamed twice, as in two commits, moves on.
safe:
  rules: [safe.at-once]
  outcome: applied
