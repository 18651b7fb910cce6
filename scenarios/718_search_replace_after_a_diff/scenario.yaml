description: Nor is one below a diff.
safe:
  rules: [safe.search-replace]
  outcome: refused
  tree: unchanged
  mentions: ["SEARCH/REPLACE"]
