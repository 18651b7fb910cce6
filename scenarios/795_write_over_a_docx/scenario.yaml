description: Text does not replace a zip archive.
safe:
  rules: [safe.binary-rewrite]
  outcome: refused
  tree: unchanged
  mentions: ["binary"]
