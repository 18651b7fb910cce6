description: svn's notice of a binary file is refused.
safe:
  rules: [safe.unified-refusals]
  outcome: refused
  tree: unchanged
  mentions: ["cup.png", "binary"]
