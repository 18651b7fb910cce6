description: A line skipped below a replacement may have been folded into the new line.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
