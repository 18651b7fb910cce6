description: An operation above the envelope is an error, not prose.
safe:
  rules: [safe.stray-operation]
  outcome: refused
