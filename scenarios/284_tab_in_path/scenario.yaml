description: A tab in a path is refused, not dropped.
rules: [difference.control-in-path]
codex:
  outcome: refused
safe:
  outcome: refused
  tree: unchanged
