description: A PDF is binary even if all its bytes are ASCII.
safe:
  rules: [safe.binary-rewrite]
  outcome: refused
  tree: unchanged
  mentions: ["binary"]
