description: Nothing shows whether the lines of a raw string slipped with the code.
safe:
  rules: [safe.literals]
  outcome: refused
  tree: unchanged
