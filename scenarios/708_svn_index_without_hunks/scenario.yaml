description: A file that svn names without hunks is refused by name.
safe:
  rules: [safe.unified-refusals]
  outcome: refused
  tree: unchanged
  mentions: ["copied.txt", "does not show"]
