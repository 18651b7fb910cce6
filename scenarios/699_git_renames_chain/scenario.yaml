description: A file moves to the path that a later section leaves.
safe:
  rules: [safe.at-once]
  outcome: applied
