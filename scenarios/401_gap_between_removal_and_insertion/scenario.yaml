description: Added lines that are nothing like the removed one may belong below the gap.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
