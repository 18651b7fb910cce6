description: A tool's truncation mark without a prefix shows that text is missing.
safe:
  rules: [safe.tool-output]
  outcome: refused
  tree: unchanged
  mentions: ["cut its output"]
