description: A remark after the path is not part of the name.
safe:
  rules: [safe.path-quotes]
  outcome: applied
