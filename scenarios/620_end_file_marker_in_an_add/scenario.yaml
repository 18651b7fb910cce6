description: A marker that the format lacks is never written into the file.
safe:
  rules: [safe.add-prefix]
  outcome: refused
  tree: unchanged
  mentions: ["End File"]
