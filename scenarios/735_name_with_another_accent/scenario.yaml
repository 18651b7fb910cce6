description: Another accent makes another name.
safe:
  rules: [safe.path-unicode]
  outcome: refused
  tree: unchanged
  mentions: ["no such file"]
