description: A space after the minus does not shift added lines that are level with the file.
safe:
  rules: [safe.uneven-indentation]
  outcome: applied
