description: The names have timestamps, and a missing file is dated 1970.
safe:
  rules: [safe.unified-names]
  outcome: applied
