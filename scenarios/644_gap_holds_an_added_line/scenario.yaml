description: A skipped line that the hunk adds again shows an earlier edit.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
  mentions: ["line 3"]
