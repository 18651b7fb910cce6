description: New text takes the file's byte order mark and endings.
safe:
  rules: [safe.rewrite-format]
  outcome: applied
