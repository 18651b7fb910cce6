description: In a hunk whose context has lost its depth, an added line is not left level with a closing brace.
safe:
  rules: [safe.unclear-indentation]
  outcome: refused
