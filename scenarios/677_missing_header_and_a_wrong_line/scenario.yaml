description: A missing header does not hide the wrong line of the same hunk.
safe:
  rules: [safe.errors, safe.header-missing]
  outcome: refused
  tree: unchanged
  mentions: ["def bake():", "stone.grind(wheat)", "stone.grind(grain)"]
