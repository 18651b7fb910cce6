description: A binary file is not dropped from a diff.
safe:
  rules: [safe.unified-refusals]
  outcome: refused
  tree: unchanged
  mentions: ["i.png", "binary"]
