description: Lines that start with a number in the file are no listing.
safe:
  rules: [safe.garbled-text]
  outcome: applied
