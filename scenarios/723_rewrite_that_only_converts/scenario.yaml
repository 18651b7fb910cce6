description: A rewrite with the same text keeps the byte order mark and CRLF of the file.
safe:
  rules: [safe.rewrite-format]
  outcome: applied
  tree: unchanged
