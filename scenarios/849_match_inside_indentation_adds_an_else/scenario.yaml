description: An else belongs further out by its own word.
safe:
  rules: [replace.inside-indentation]
  outcome: applied
