description: A function added under the header of another goes below it.
safe:
  rules: [safe.sibling]
  outcome: applied
