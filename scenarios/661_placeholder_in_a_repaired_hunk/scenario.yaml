description: A placeholder takes the place of code in a hunk that also needs re-indenting.
safe:
  rules: [safe.placeholder]
  outcome: refused
  tree: unchanged
  mentions: ["placeholder"]
