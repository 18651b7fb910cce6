description: An Add with no prefixes at all keeps the indentation of its lines.
safe:
  rules: [safe.add-prefix]
  outcome: applied
