description: Escapes that join no lines of the old file are source code.
safe:
  rules: [safe.escaped-line-breaks]
  outcome: applied
