description: A misspelt marker after an Add does not become its content.
safe:
  rules: [safe.add-prefix]
  outcome: refused
