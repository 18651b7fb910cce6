description: A comment mark inside a string starts no comment.
safe:
  rules: [safe.missing-comment]
  outcome: refused
  tree: unchanged
