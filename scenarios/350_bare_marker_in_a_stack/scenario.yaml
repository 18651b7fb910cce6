description: A bare hunk marker above a header adds nothing.
rules: [difference.stacked-headers]
codex:
  outcome: applied
safe:
  outcome: applied
