description: Text does not replace a database.
safe:
  rules: [safe.binary-rewrite]
  outcome: refused
  tree: unchanged
  mentions: ["binary"]
