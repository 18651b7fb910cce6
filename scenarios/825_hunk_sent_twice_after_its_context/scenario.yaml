description: The line that a hunk adds is already below its context.
safe:
  rules: [safe.already-applied]
  outcome: refused
  tree: unchanged
  mentions: ["already applied"]
