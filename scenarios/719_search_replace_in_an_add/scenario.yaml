description: Nor is one in an Add written to the file.
safe:
  rules: [safe.search-replace]
  outcome: refused
  tree: unchanged
  mentions: ["SEARCH/REPLACE"]
