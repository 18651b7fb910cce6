description: A hunk that only removes a line is not re-indented to fit a twin.
safe:
  rules: [safe.deleted-twin]
  outcome: refused
  tree: unchanged
