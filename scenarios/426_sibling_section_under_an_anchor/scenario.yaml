description: A section added under the heading of another goes below its text.
safe:
  rules: [safe.sibling]
  outcome: applied
