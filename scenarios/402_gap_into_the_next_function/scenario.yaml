description: A gap cannot lead out of the function that the hunk quotes.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
