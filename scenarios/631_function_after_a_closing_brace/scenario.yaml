description: A function that follows the closing brace of its header's block goes there.
safe:
  rules: [safe.doubt-scope]
  outcome: applied
