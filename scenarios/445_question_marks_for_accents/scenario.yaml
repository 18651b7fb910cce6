description: A pipe has put question marks in place of all that is not ASCII.
safe:
  rules: [safe.garbled-text]
  outcome: refused
  tree: unchanged
  mentions: ["ASCII"]
