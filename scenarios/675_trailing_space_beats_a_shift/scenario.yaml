description: A place that differs only in trailing whitespace beats a shifted one.
safe:
  rules: [safe.invisible-slips]
  outcome: applied
