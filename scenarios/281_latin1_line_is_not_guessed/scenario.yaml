description: A UTF-8 line of the patch does not match its Latin-1 spelling.
rules: [difference.not-utf8]
codex:
  outcome: refused
safe:
  outcome: refused
  tree: unchanged
