description: A patch meant for another directory is not applied in this one.
safe:
  rules: [safe.stray-operation]
  outcome: refused
