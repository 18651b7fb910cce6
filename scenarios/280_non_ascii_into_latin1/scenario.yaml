description: Text that is not ASCII cannot be added to a file of unknown encoding.
rules: [difference.not-utf8]
codex:
  outcome: refused
safe:
  outcome: refused
  tree: unchanged
  mentions: ["UTF-8"]
