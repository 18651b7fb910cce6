description: A text file with a stray NUL byte is edited where the hunk quotes it.
safe:
  rules: [safe.binary]
  outcome: applied
