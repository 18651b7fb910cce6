description: A mail's message may quote a whole diff, under any subject. Its signature is no removed line.
safe:
  rules: [safe.commit-message]
  outcome: applied
