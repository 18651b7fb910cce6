description: An old text that starts and ends inside lines is forgiven the whitespace between them.
safe:
  rules: [replace.loose]
  outcome: applied
