description: A write has a redaction in the middle of a line.
safe:
  rules: [safe.mask]
  outcome: refused
  tree: unchanged
  mentions: ["mask"]
