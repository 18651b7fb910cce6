description: Two equal hunks fit three places in several ways.
safe:
  rules: [safe.sequence]
  outcome: refused
