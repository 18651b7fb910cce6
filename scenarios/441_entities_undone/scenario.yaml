description: Entities replace the brackets in every line of the hunk.
safe:
  rules: [safe.entities]
  outcome: applied
