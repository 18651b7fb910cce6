description: Lines above the new form of a removed line take its place too, so the gap is below them.
safe:
  rules: [safe.skipped-context, safe.unclear-gap]
  outcome: applied
