description: A file is replaced by one that only refers to its code.
safe:
  rules: [safe.placeholder]
  outcome: applied
  mentions: ["placeholder"]
