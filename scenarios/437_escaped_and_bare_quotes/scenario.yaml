description: The added line has bare quotes beside escaped ones.
safe:
  rules: [safe.garbled-text]
  outcome: refused
  tree: unchanged
  mentions: ["escaped"]
