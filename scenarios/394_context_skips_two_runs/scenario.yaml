description: Context may leave out several lines, at several points.
safe:
  rules: [safe.skipped-context]
  outcome: applied
