description: What git wrote is a true change, even if it looks like a mark in place of text.
safe:
  rules: [safe.literal]
  outcome: applied
