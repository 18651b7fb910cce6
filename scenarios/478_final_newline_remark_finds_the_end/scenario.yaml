description: The remark says which of two equal lines is meant.
safe:
  rules: [safe.no-newline]
  outcome: applied
