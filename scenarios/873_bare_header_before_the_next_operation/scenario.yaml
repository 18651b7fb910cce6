description: A bare @@ that ends an Update says nothing.
safe:
  rules: [safe.idle-lines]
  outcome: applied
