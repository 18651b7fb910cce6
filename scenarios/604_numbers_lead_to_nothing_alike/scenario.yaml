description: Wrong numbers do no harm if nothing like the hunk is there.
safe:
  rules: [safe.header-numbers]
  outcome: applied
