description: A context line with letters shows which line a shifted hunk removes.
safe:
  rules: [safe.deleted-twin]
  outcome: applied
