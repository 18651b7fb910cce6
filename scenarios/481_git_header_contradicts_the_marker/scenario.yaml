description: A header that deletes stands under an Update.
safe:
  rules: [safe.git-lines]
  outcome: refused
  tree: unchanged
