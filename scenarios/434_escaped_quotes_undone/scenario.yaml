description: Quotes are escaped in the context, and so in the added line too.
safe:
  rules: [safe.backslashes]
  outcome: applied
