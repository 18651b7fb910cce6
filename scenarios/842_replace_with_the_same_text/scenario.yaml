description: A replacement that changes nothing says so.
safe:
  rules: [safe.unchanged]
  outcome: applied
  tree: unchanged
  mentions: ["unchanged"]
