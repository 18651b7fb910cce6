description: A leading hunk marker and End of File in an Add are not content.
safe:
  rules: [safe.idle-lines]
  outcome: applied
