description: Added lines go below the innermost header.
safe:
  rules: [safe.insertion]
  outcome: applied
