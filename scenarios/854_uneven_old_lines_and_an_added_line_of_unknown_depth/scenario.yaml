description: The old lines are off by different amounts, and none is level with the added line.
safe:
  rules: [replace.unclear-indentation]
  outcome: refused
  tree: unchanged
