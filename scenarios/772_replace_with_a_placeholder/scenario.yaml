description: A comment takes the place of lines that the old text quotes.
safe:
  rules: [safe.placeholder]
  outcome: refused
  tree: unchanged
  mentions: ["placeholder"]
