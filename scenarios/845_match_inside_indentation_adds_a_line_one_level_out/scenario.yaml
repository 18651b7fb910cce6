description: Four spaces match the last four of eight, and the added line would leave the loop.
safe:
  rules: [replace.inside-indentation]
  outcome: refused
  tree: unchanged
