description: A directory cannot be moved.
rules: [difference.plain-move]
codex:
  outcome: refused
safe:
  outcome: refused
  tree: unchanged
