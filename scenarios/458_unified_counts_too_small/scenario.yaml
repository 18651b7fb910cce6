description: Lines beyond the counts still belong to the hunk, and the next file starts after them.
safe:
  rules: [safe.unified-counts]
  outcome: applied
