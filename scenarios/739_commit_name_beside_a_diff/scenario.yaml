description: A short commit name that has the shape of a plain diff's hunk header is prose.
safe:
  rules: [safe.unified-diff]
  outcome: applied
