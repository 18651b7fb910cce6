description: With nothing like it under its header, a hunk applies further down.
safe:
  rules: [safe.cheapest-place]
  outcome: applied
