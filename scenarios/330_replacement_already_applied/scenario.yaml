description: A replacement whose new line is in place is reported as applied.
safe:
  rules: [safe.already-applied]
  outcome: refused
  mentions: ["already applied"]
