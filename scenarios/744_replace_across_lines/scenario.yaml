description: An old text may span lines, and a missing final newline stays missing.
safe:
  rules: [replace.exact]
  outcome: applied
