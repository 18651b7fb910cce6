description: Context under the header does not reach over a gap into the next function.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
