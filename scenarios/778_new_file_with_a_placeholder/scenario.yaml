description: A new file loses nothing to a placeholder.
safe:
  rules: [safe.placeholder]
  outcome: applied
