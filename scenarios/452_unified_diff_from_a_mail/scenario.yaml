description: The message and the signature of git format-patch are skipped.
safe:
  rules: [safe.unified-diff]
  outcome: applied
