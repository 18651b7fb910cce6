description: An operation between two envelopes is an error.
safe:
  rules: [safe.stray-operation]
  outcome: refused
