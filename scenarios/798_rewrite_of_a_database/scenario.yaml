description: Delete then Add in one patch does not turn a database into text.
safe:
  rules: [safe.binary-rewrite]
  outcome: refused
  tree: unchanged
  mentions: ["binary"]
