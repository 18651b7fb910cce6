description: A comment is no heading, so what is added under it stays there.
safe:
  rules: [safe.sibling]
  outcome: applied
