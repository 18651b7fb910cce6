description: Code right below the last added line has lost its prefix, and is not dropped as prose.
safe:
  rules: [safe.unified-counts]
  outcome: refused
  tree: unchanged
  mentions: ["finish()"]
