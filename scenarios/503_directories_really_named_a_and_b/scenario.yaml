description: An existing path wins, and a new directory may be named b.
safe:
  rules: [safe.path-git-prefix]
  outcome: applied
