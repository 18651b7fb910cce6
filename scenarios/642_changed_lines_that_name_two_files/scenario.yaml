description: Below a hunk header, a removed comment and an added line that name two files are no header.
safe:
  rules: [safe.git-lines]
  outcome: applied
