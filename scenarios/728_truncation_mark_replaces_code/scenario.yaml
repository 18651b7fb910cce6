description: A truncation mark with its prefix takes the place of code that the hunk removes.
safe:
  rules: [safe.tool-output]
  outcome: refused
  tree: unchanged
  mentions: ["truncation"]
