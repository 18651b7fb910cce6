description: A line of a block comment may be misquoted.
safe:
  rules: [safe.misquoted-context]
  outcome: applied
