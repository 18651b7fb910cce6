description: git's header for a namesake does not repeat the move above it.
safe:
  rules: [safe.git-lines]
  outcome: applied
