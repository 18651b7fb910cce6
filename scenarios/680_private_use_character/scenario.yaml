description: The error names a private-use character that the hunk lacks.
safe:
  rules: [safe.named-causes]
  outcome: refused
  tree: unchanged
  mentions: ["U+E725"]
