description: Each occurrence keeps the endings that it has.
safe:
  rules: [replace.line-endings]
  outcome: applied
