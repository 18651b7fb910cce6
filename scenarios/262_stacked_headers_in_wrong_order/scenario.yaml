description: An inner header must be below the outer one.
rules: [difference.stacked-headers]
codex:
  outcome: refused
safe:
  outcome: refused
  tree: unchanged
