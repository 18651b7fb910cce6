description: The error shows the function that the header names, not another with a closer body.
safe:
  rules: [safe.errors]
  outcome: refused
  tree: unchanged
  mentions: ["warm(mug)"]
