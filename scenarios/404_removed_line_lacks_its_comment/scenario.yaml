description: A removed line must be quoted with its comment.
safe:
  rules: [safe.missing-comment, safe.removed-lines]
  outcome: refused
  tree: unchanged
  mentions: ["just off the boil"]
