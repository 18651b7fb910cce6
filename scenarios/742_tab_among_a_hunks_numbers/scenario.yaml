description: git writes no tab among a hunk's numbers, so the section is not literal, and still applies.
safe:
  rules: [safe.literal]
  outcome: applied
