description: Lines that follow the new form of a removed line may belong below the gap.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
