description: A fence, and the remarks outside it, are not written.
safe:
  rules: [safe.add-wrapper]
  outcome: applied
