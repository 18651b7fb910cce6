description: Fences and sentences that have their prefix are the text of the file.
safe:
  rules: [safe.add-wrapper]
  outcome: applied
