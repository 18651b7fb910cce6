description: Code that only speaks of truncation is content, even without its prefix.
safe:
  rules: [safe.tool-output]
  outcome: applied
