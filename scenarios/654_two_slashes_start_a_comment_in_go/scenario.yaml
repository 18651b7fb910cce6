description: In Go, the same text is a comment that the context may lack.
safe:
  rules: [safe.missing-comment, safe.language]
  outcome: applied
