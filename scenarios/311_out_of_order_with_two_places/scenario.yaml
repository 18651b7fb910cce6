description: A hunk out of order that fits twice is refused.
safe:
  rules: [safe.reorder]
  outcome: refused
