description: A move to the same name in another letter case renames the file, also where case is ignored.
rules: [files.move]
codex:
  outcome: applied
safe:
  outcome: applied
