description: Where the endings differ, added lines take the file's.
safe:
  rules: [safe.literal]
  outcome: applied
