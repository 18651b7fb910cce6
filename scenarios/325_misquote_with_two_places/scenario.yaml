description: A misquoted hunk that fits two places equally is refused.
safe:
  rules: [safe.misquoted-context]
  outcome: refused
