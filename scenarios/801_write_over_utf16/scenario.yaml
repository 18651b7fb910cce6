description: UTF-16 with a byte order mark is text, and a write keeps the encoding.
safe:
  rules: [safe.binary-rewrite, safe.rewrite-format]
  outcome: applied
