description: A closing fence shows that a short hunk is complete.
safe:
  rules: [safe.unified-cut-off]
  outcome: applied
