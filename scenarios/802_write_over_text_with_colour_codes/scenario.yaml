description: A terminal's colour codes do not make a file binary.
safe:
  rules: [safe.binary-rewrite]
  outcome: applied
