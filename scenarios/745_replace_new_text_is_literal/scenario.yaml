description: Neither text is a pattern.
safe:
  rules: [replace.exact]
  outcome: applied
