description: Spaces inside a string are part of the code.
safe:
  rules: [safe.inner-spacing]
  outcome: refused
  tree: unchanged
