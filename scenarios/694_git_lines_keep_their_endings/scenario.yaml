description: In a file of mixed endings, added lines end as git shows them.
safe:
  rules: [safe.literal]
  outcome: applied
