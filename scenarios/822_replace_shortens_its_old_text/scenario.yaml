description: A new text that is a part of the old one is not already applied.
safe:
  rules: [replace.already-applied]
  outcome: applied
