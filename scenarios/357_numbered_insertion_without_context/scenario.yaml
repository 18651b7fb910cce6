description: Numbers alone do not place added lines in the middle of a file.
safe:
  rules: [safe.numbers-alone]
  outcome: refused
