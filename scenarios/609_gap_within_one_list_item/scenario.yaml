description: The gap stays in the item that the context names, though the next has the same line.
safe:
  rules: [safe.skipped-context]
  outcome: applied
