description: An old text with carriage returns can convert a file.
safe:
  rules: [replace.line-endings]
  outcome: applied
