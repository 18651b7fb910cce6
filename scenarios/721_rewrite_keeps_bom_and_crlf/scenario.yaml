description: A rewrite keeps the BOM and CRLF, with a note.
safe:
  rules: [safe.rewrite-format]
  outcome: applied
  mentions: ["keeps the encoding"]
