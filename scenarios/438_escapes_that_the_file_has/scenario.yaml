description: Escapes that stand in the file are written as they are.
safe:
  rules: [safe.backslashes]
  outcome: applied
