description: A changed line keeps the depth of the line that it replaces, however uneven the others are.
safe:
  rules: [replace.unclear-indentation]
  outcome: applied
