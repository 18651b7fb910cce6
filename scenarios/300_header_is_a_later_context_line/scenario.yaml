description: The header may be a context line in the middle of the hunk.
safe:
  rules: [safe.header-scope]
  outcome: applied
