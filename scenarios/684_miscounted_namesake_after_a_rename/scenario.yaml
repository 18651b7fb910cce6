description: A namesake is kept apart also where its counts are wrong.
safe:
  rules: [safe.unified-names]
  outcome: applied
