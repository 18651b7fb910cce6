description: Tabs in the hunk become the spaces of the file.
safe:
  rules: [safe.indentation]
  outcome: applied
