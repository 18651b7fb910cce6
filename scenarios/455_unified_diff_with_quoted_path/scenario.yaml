description: A path in quotes has its bytes as octal numbers.
safe:
  rules: [safe.unified-names]
  outcome: applied
