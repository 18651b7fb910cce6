description: A hunk that needs a repair and adds a placeholder is refused.
safe:
  rules: [safe.placeholder]
  outcome: refused
  tree: unchanged
  mentions: ["placeholder"]
