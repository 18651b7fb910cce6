description: A repair under the header beats an exact twin in the next function.
safe:
  rules: [safe.cheapest-place, safe.doubt-scope]
  outcome: applied
