description: Changed lines directly after the end marker are an error, not prose.
safe:
  rules: [safe.stray-operation]
  outcome: refused
