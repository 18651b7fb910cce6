description: svn's Index line may stand above git's header.
safe:
  rules: [safe.unified-diff]
  outcome: applied
