description: The first time, a double escape is replaced as written.
safe:
  rules: [replace.repeat]
  outcome: applied
