description: Hunks may overlap by all their context.
safe:
  rules: [safe.shared-context]
  outcome: applied
