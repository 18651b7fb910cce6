description: An empty context line past the end of the file still separates the lines added below it.
rules: [match.trailing-blank]
codex:
  outcome: applied
safe:
  outcome: applied
