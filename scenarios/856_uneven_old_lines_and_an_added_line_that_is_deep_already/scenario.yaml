description: The old lines lack a level, and the added line may already have the file's depth.
safe:
  rules: [replace.unclear-indentation]
  outcome: refused
  tree: unchanged
