description: The header may be the line that the hunk replaces.
safe:
  rules: [safe.header-scope]
  outcome: applied
