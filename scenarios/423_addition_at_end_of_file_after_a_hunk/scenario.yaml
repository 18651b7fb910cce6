description: With End of File, an addition needs no context beside other hunks.
safe:
  rules: [safe.no-context]
  outcome: applied
