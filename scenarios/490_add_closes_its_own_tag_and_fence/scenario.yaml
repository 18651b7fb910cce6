description: A last tag or fence that the file opens has only lost its prefix.
safe:
  rules: [safe.add-wrapper]
  outcome: applied
