description: A hunk that changes something does not anchor the next.
safe:
  rules: [safe.anchor]
  outcome: refused
