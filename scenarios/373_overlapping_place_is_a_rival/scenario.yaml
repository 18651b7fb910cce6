description: A hunk that fits right after its neighbour, sharing a line, and again further down is refused.
safe:
  rules: [safe.doubt-overlap]
  outcome: refused
