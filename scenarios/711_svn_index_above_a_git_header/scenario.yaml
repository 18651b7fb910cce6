description: svn's Index line may come above git's header.
safe:
  rules: [safe.unified-diff]
  outcome: applied
