description: A mark inside a string of the source is code.
safe:
  rules: [safe.tool-output]
  outcome: applied
