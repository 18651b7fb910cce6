description: Markdown's stars around a word mask nothing.
safe:
  rules: [safe.mask]
  outcome: applied
