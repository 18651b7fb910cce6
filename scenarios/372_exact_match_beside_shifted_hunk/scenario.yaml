description: When one hunk has lost its indentation, the exact match of another proves nothing.
safe:
  rules: [safe.doubt-shift]
  outcome: refused
