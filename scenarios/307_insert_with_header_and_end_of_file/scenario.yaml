description: End of File sends added lines to the end despite a header.
safe:
  rules: [safe.insertion]
  outcome: applied
