description: svn's properties are refused.
safe:
  rules: [safe.unified-refusals]
  outcome: refused
  tree: unchanged
  mentions: ["properties"]
