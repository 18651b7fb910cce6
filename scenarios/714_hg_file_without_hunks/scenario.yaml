description: A file that hg names without hunks is refused by name.
safe:
  rules: [safe.unified-refusals]
  outcome: refused
  tree: unchanged
  mentions: ["empty.txt"]
