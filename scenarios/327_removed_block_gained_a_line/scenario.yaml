description: A line that has appeared among the removed lines is not swept away.
safe:
  rules: [safe.removed-lines]
  outcome: refused
