description: Text beyond a fence shows that the fence may be the file's own.
safe:
  rules: [safe.add-wrapper]
  outcome: refused
  tree: unchanged
  mentions: ["fence"]
