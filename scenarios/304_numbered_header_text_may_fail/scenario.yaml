description: The text after the numbers need not be in the file.
safe:
  rules: [safe.header-numbers]
  outcome: applied
