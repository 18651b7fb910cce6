description: A gap beside the change under the header is refused, and the exact twin in the next function is left alone.
safe:
  rules: [safe.unclear-gap, safe.doubt-scope]
  outcome: refused
  tree: unchanged
