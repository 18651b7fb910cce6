description: The error gives the line of the anchor that the old lines are above.
safe:
  rules: [safe.errors, safe.anchor-binds]
  outcome: refused
  tree: unchanged
  mentions: ["anchor at line 5"]
