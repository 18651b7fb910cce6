description: A write has stars where the file has a password.
safe:
  rules: [safe.mask]
  outcome: refused
  tree: unchanged
  mentions: ["mask"]
