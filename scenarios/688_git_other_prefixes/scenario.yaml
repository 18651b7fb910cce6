description: Any one prefix on each side is dropped.
safe:
  rules: [safe.literal]
  outcome: applied
