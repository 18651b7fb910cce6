description: An insertion is shifted like its context-only hunk when that brings it level with the next line.
safe:
  rules: [safe.indentation]
  outcome: applied
