description: A line without a prefix does not end a diff whose changes go on.
safe:
  rules: [safe.missing-prefix]
  outcome: refused
  tree: unchanged
  mentions: ["salt"]
