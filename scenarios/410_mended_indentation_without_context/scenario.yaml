description: Without context, nothing shows which indentation a mending hunk means.
safe:
  rules: [safe.unclear-indentation]
  outcome: refused
  tree: unchanged
