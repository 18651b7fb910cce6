description: A removed comment with the name of the file is no header.
safe:
  rules: [safe.git-lines]
  outcome: applied
