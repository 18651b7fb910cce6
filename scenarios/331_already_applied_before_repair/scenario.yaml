description: An inserted empty line is not inserted again by way of the repair of blank context.
safe:
  rules: [safe.already-applied]
  outcome: refused
  mentions: ["already applied"]
