description: A repaired hunk shows no indentation, and adds levels that the file lacks.
safe:
  rules: [safe.unclear-indentation]
  outcome: refused
  tree: unchanged
