description: A shifted hunk does not indent a heredoc that it opens.
safe:
  rules: [safe.literals]
  outcome: applied
