description: A hunk that rewrites a line as it is anchors the next.
safe:
  rules: [safe.anchor]
  outcome: applied
