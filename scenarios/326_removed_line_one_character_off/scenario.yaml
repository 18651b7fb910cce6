description: No amount of right context excuses a wrong removed line.
safe:
  rules: [safe.removed-lines]
  outcome: refused
  mentions: ["threads = 16"]
