description: The added line occurs in the file, but not at the match.
safe:
  rules: [replace.already-applied]
  outcome: applied
