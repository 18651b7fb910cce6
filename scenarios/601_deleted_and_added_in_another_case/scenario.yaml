description: A file that is deleted and added unchanged in another letter case is not lost.
rules: [files.order]
codex:
  outcome: applied
safe:
  outcome: applied
