description: A name that git wrote keeps its brackets and its remark.
safe:
  rules: [safe.literal]
  outcome: applied
