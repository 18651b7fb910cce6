description: Without prefixes, a directory named b is part of the path.
safe:
  rules: [safe.literal]
  outcome: applied
