description: A removed line at its true indentation outweighs context that is one space short.
safe:
  rules: [safe.indentation]
  outcome: applied
