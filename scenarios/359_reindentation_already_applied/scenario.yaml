description: A hunk that only indents is not applied to its own result.
safe:
  rules: [safe.already-applied]
  outcome: refused
  mentions: ["already applied"]
