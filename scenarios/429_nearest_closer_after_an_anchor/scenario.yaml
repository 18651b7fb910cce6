description: After a hunk of context, the nearest exact match wins, also beyond its block.
safe:
  rules: [safe.anchor]
  outcome: applied
