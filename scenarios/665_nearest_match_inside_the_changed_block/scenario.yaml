description: A match inside the changed block that does not end it stays ambiguous.
safe:
  rules: [safe.end-of-block]
  outcome: refused
  tree: unchanged
