description: Without a header after it, that blank line is context.
safe:
  rules: [safe.idle-lines]
  outcome: applied
