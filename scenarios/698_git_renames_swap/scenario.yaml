description: Two files change places.
safe:
  rules: [safe.at-once]
  outcome: applied
