description: Line numbers were copied into context and added lines.
safe:
  rules: [safe.garbled-text]
  outcome: refused
  tree: unchanged
  mentions: ["line number"]
