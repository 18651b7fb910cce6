description: The removed line lacks a character that cannot be seen.
safe:
  rules: [safe.named-causes]
  outcome: refused
  tree: unchanged
  mentions: ["00AD"]
