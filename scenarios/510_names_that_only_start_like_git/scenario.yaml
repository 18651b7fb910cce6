description: Other names that start like the directory of git are free.
safe:
  rules: [safe.git]
  outcome: applied
