description: Below the last member, the new one would follow without a comma.
safe:
  rules: [safe.sibling]
  outcome: refused
  tree: unchanged
