description: A hunk that fits one place by a shift and another by a blank line is refused.
safe:
  rules: [safe.doubt-blank]
  outcome: refused
