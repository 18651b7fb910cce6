description: A header that deletes comes under an Update.
safe:
  rules: [safe.git-lines]
  outcome: refused
  tree: unchanged
