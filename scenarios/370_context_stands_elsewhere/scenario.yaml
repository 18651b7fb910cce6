description: A loose match is refused when the exact context surrounds a changed line elsewhere.
safe:
  rules: [safe.doubt-context]
  outcome: refused
