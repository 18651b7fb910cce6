description: An empty removed line past the end of the file removes nothing.
rules: [match.trailing-blank]
codex:
  outcome: applied
safe:
  outcome: applied
