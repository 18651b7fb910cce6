description: Nor is it appended to UTF-16 without a BOM.
safe:
  rules: [safe.binary]
  outcome: refused
  tree: unchanged
  mentions: ["UTF-16"]
