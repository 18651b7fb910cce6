description: A comment that stands for code is written, with a warning.
safe:
  rules: [safe.placeholder]
  outcome: applied
  mentions: ["placeholder"]
