description: An index line with made-up blobs is still part of the header.
safe:
  rules: [safe.unified-diff]
  outcome: applied
