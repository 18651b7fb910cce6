description: Bare --- and +++ lines for a namesake do not go on with the rename above them.
safe:
  rules: [safe.unified-names]
  outcome: applied
