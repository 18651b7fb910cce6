description: Later lines that have the file's depth are written as they are.
safe:
  rules: [replace.inside-indentation]
  outcome: applied
