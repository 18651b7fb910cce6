description: A file takes the place of a directory whose files all go.
safe:
  rules: [safe.at-once]
  outcome: applied
