description: A hunk out of order is not pushed into the next function.
safe:
  rules: [safe.doubt-scope]
  outcome: refused
