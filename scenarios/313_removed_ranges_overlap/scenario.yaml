description: Hunks whose removed lines overlap in part are refused.
safe:
  rules: [safe.shared-context]
  outcome: refused
