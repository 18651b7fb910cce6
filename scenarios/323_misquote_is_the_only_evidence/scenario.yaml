description: An insertion whose only context line is wrong is refused.
safe:
  rules: [safe.misquoted-context]
  outcome: refused
