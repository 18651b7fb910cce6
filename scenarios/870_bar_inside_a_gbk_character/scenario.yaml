description: The second byte of a GBK character is no vertical bar.
safe:
  rules: [replace.half-character]
  outcome: refused
  tree: unchanged
