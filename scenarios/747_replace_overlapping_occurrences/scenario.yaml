description: Two occurrences that overlap are two places.
safe:
  rules: [replace.count]
  outcome: refused
  tree: unchanged
