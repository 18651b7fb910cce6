description: A deeper heading lies inside the section above it.
safe:
  rules: [safe.nested-headers]
  outcome: applied
