description: An exact match in the next function does not beat a shifted one under the header.
safe:
  rules: [safe.doubt-scope]
  outcome: refused
