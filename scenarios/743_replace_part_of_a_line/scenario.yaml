description: An old text may start and end inside a line.
safe:
  rules: [replace.exact]
  outcome: applied
