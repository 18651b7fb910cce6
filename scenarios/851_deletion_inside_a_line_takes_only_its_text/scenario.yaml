description: A deletion of part of a line leaves the indentation.
safe:
  rules: [replace.deletion]
  outcome: applied
