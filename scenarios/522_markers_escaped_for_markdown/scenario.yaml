description: Each star of the markers has a backslash.
safe:
  rules: [safe.named-causes]
  outcome: refused
  tree: unchanged
  mentions: ["*** Begin Patch"]
