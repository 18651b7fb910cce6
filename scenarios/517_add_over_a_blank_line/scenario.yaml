description: A file with one blank line is not empty.
safe:
  rules: [safe.fill-empty, safe.no-overwrite]
  outcome: refused
  tree: unchanged
  mentions: ["exists"]
