description: A new function at the margin, after a blank line, is meant to be there.
safe:
  rules: [replace.inside-indentation]
  outcome: applied
