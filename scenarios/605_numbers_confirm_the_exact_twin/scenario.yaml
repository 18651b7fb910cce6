description: The numbers point at the exact place, so a stale twin is no rival.
safe:
  rules: [safe.header-numbers]
  outcome: applied
