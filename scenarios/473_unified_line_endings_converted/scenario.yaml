description: A diff that only converts line endings is not reported as applied.
safe:
  rules: [safe.unified-refusals]
  outcome: refused
  tree: unchanged
  mentions: ["line endings"]
