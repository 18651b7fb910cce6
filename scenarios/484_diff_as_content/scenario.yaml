description: A diff after its prefixes is only content.
safe:
  rules: [safe.git-lines]
  outcome: applied
