description: A whole header from git repeats the marker above it.
safe:
  rules: [safe.git-lines]
  outcome: applied
