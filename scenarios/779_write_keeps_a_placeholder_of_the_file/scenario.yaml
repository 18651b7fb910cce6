description: A placeholder that the file already has is its own text.
safe:
  rules: [safe.placeholder]
  outcome: applied
