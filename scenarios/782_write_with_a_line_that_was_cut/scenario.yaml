description: A line ends in the mark of a tool that cut it short.
safe:
  rules: [safe.tool-output]
  outcome: refused
  tree: unchanged
  mentions: ["truncation"]
