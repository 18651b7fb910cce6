description: The name .git is guarded in any letter case.
safe:
  rules: [safe.git]
  outcome: refused
