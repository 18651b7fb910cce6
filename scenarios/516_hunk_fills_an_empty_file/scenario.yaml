description: An empty file is shown as one blank line, which a hunk removes.
safe:
  rules: [safe.fill-empty]
  outcome: applied
