description: A function is added under a signature whose brace is on the next line.
safe:
  rules: [safe.sibling]
  outcome: applied
