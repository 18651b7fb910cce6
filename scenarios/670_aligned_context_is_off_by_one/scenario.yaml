description: A few oddly indented lines do not block added lines that have a clear neighbour.
safe:
  rules: [safe.uneven-indentation]
  outcome: applied
