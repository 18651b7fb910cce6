description: A hunk line after an empty one shows that the counts are not true, and it is kept.
safe:
  rules: [safe.literal, safe.unified-counts]
  outcome: applied
