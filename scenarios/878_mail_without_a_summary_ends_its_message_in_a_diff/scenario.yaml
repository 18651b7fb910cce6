description: A message ends in a quoted diff, and only an empty line parts it from the real one.
safe:
  rules: [safe.mail-quote]
  outcome: refused
  tree: unchanged
