description: Several envelopes are all or nothing together.
safe:
  rules: [safe.envelope, safe.all-or-nothing]
  outcome: refused
