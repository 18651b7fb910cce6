description: Old lines may move into a string of the source.
safe:
  rules: [safe.escaped-line-breaks]
  outcome: applied
