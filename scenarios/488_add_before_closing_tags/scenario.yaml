description: The tags of a tool call are not written.
safe:
  rules: [safe.add-wrapper]
  outcome: applied
