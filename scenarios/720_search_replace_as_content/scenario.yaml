description: With its prefixes, such a block is text of the file.
safe:
  rules: [safe.search-replace]
  outcome: applied
