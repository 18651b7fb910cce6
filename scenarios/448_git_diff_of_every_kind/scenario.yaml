description: A diff from git updates, adds, deletes and renames.
safe:
  rules: [safe.unified-diff]
  outcome: applied
