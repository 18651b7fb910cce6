description: After a section without hunks, the next hunks go to their own file, though its name ends the same.
safe:
  rules: [safe.literal]
  outcome: applied
