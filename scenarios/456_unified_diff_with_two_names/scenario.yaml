description: Two names without a rename leave open which file is meant.
safe:
  rules: [safe.unified-names]
  outcome: refused
  tree: unchanged
  mentions: ["rename"]
