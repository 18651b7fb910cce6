description: A patch that is not UTF-8 is refused.
rules: [format.utf8]
codex:
  outcome: refused
safe:
  outcome: refused
  tree: unchanged
