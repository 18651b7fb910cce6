description: The code is right, and only the comment after it is misquoted.
safe:
  rules: [safe.misquoted-context]
  outcome: applied
