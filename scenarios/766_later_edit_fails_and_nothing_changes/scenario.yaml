description: A list of edits is applied whole or not at all.
safe:
  rules: [edits.all-or-nothing]
  outcome: refused
  tree: unchanged
