description: Names that may differ by a longer prefix are refused, and make no directory.
safe:
  rules: [safe.unified-names]
  outcome: refused
  tree: unchanged
  mentions: ["does not name one file"]
