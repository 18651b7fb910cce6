description: A tool's mark takes the place of rows that the old text quotes.
safe:
  rules: [safe.tool-output]
  outcome: refused
  tree: unchanged
  mentions: ["truncation"]
