description: Wrong numbers do no harm if nothing like the hunk stands there.
safe:
  rules: [safe.header-numbers]
  outcome: applied
