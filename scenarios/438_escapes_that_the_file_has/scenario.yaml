description: Escapes that occur in the file are written as they are.
safe:
  rules: [safe.backslashes]
  outcome: applied
