description: A file moves into a directory of its own name.
safe:
  rules: [safe.at-once]
  outcome: applied
