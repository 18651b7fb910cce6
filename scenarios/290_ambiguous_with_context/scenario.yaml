description: Context that is repeated too does not settle the place.
safe:
  rules: [safe.ambiguity]
  outcome: refused
