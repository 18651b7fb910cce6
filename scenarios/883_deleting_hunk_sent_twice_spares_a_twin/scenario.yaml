description: A hunk that has removed its line does not go on to a twin with less indentation.
safe:
  rules: [safe.already-applied]
  outcome: refused
  tree: unchanged
