description: The output of diff without -u is refused, and not skipped as prose.
safe:
  rules: [safe.unified-refusals]
  outcome: refused
  tree: unchanged
  mentions: ["-u"]
