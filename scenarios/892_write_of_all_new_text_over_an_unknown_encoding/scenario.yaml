description: A text that has nothing of the old file replaces it.
safe:
  rules: [safe.undecoded]
  outcome: applied
