description: With the lines on both sides quoted, an edit that adds to a run of blank lines is no repeat.
safe:
  rules: [replace.already-applied]
  outcome: applied
