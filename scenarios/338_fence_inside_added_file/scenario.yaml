description: A fence inside the envelope is content.
safe:
  rules: [safe.envelope]
  outcome: applied
