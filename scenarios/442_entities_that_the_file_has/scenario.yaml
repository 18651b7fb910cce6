description: Entities in a page are its own text.
safe:
  rules: [safe.entities]
  outcome: applied
