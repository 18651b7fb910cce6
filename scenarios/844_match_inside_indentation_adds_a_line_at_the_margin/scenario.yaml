description: The added line would leave the loop and the function.
safe:
  rules: [replace.inside-indentation]
  outcome: refused
  tree: unchanged
