description: A gap below a line and its new form leaves no doubt where that goes.
safe:
  rules: [safe.skipped-context]
  outcome: applied
