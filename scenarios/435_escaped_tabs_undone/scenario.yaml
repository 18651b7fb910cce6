description: A tab is written as a backslash and a letter.
safe:
  rules: [safe.backslashes]
  outcome: applied
