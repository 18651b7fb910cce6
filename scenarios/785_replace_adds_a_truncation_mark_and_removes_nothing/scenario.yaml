description: A mark that replaces nothing is written.
safe:
  rules: [safe.tool-output]
  outcome: applied
