description: A write that is sent twice leaves UTF-16 as it is.
safe:
  rules: [safe.rewrite-format, safe.unchanged]
  outcome: applied
  tree: unchanged
  mentions: ["unchanged"]
