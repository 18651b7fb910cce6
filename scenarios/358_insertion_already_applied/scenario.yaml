description: Lines that already follow their context are not added again.
safe:
  rules: [safe.already-applied]
  outcome: refused
  mentions: ["already applied"]
