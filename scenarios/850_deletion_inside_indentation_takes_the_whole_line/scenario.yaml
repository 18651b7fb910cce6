description: The indentation before a deleted line does not push the next line into the loop.
safe:
  rules: [replace.deletion]
  outcome: applied
