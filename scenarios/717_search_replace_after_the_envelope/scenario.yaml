description: A SEARCH/REPLACE block below the envelope is not skipped.
safe:
  rules: [safe.search-replace]
  outcome: refused
  tree: unchanged
  mentions: ["SEARCH/REPLACE"]
