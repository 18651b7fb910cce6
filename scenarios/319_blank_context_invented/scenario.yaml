description: An empty context line that the file lacks is ignored.
safe:
  rules: [safe.blank-context]
  outcome: applied
