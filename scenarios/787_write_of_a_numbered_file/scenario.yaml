description: A write may keep the line numbers that the old file has too.
safe:
  rules: [safe.tool-output]
  outcome: applied
