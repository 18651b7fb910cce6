description: Content that spells out CRLF is written so.
safe:
  rules: [safe.rewrite-format]
  outcome: applied
