description: A control character in the destination of a Move is refused.
rules: [difference.control-in-path]
codex:
  outcome: refused
safe:
  outcome: refused
  tree: unchanged
