description: Each edit sees the result of those before it.
safe:
  rules: [edits.order]
  outcome: applied
