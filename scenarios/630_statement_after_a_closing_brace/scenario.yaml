description: A brace that may have lost its indentation does not put a statement after its function.
safe:
  rules: [safe.doubt-scope]
  outcome: refused
  mentions: ["line 4"]
