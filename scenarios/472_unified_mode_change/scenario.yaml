description: A change of mode is not dropped from an edit.
safe:
  rules: [safe.unified-refusals]
  outcome: refused
  tree: unchanged
  mentions: ["mode"]
