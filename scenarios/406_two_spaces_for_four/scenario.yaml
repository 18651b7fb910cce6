description: A hunk with two spaces a level is written with the four of the file.
safe:
  rules: [safe.indentation]
  outcome: applied
