description: A new name may start with the old one.
safe:
  rules: [replace.already-applied]
  outcome: applied
